//! Draws benchmark ratios as a bar chart.

const LABEL_WIDTH: f64 = 330.0;
const ROW_HEIGHT: f64 = 20.0;
const PIXELS_A_TIME: f64 = 60.0;
/// Longer bars are cut here, so that one outlier does not flatten the rest.
const LONGEST: f64 = 7.0;

pub struct Bar {
    pub label: String,
    pub ratio: f64,
    pub goal: f64,
}

pub fn svg(bars: &[Bar]) -> String {
    let x_of = |ratio: f64| LABEL_WIDTH + ratio.min(LONGEST) * PIXELS_A_TIME;
    let (width, height) = (x_of(LONGEST) + 60.0, (bars.len() + 2) as f64 * ROW_HEIGHT);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-family='sans-serif' \
         font-size='12'>\n<rect width='{width}' height='{height}' fill='#fff'/>\n\
         <text x='{LABEL_WIDTH}' y='15'>Times as fast as the script. The black mark is the goal.</text>\n"
    );
    for (index, Bar { label, ratio, goal }) in bars.iter().enumerate() {
        let (top, end) = ((index as f64 + 1.3) * ROW_HEIGHT, x_of(*ratio));
        let (line, colour) = (top + 12.0, if ratio < goal { "#f0782c" } else { "#2a9d8f" });
        let label = label.replace('&', "&amp;").replace('<', "&lt;");
        svg += &format!(
            "<text x='{}' y='{line}' text-anchor='end'>{label}</text>\
             <rect x='{LABEL_WIDTH}' y='{top}' width='{:.1}' height='15' fill='{colour}'/>\
             <rect x='{:.1}' y='{top}' width='2' height='15'/><text x='{:.1}' y='{line}'>{ratio:.1}</text>\n",
            LABEL_WIDTH - 8.0,
            end - LABEL_WIDTH,
            x_of(*goal) - 1.0,
            end.max(x_of(*goal)) + 6.0,
        );
    }
    svg + "</svg>\n"
}
