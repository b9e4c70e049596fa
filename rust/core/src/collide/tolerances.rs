//! The solver's margins and limits. Each gives its unit, and what goes wrong if it is changed.

// Distances from other bodies.

/// Metres that the probe reaches past the shape. With less, resting contacts are too shallow to have exact normals;
/// with more, walls that are only passed cost contacts.
pub const SKIN: f32 = 0.02;
/// Metres between a walker's feet and the bottom of its probe. With less, level ground costs a contact on every step;
/// with more, the feet sink that far into a bump unnoticed.
pub const FLOOR_CLEARANCE: f32 = 0.008;
/// Metres left between the shape and a wall. With less, the engine's own tests find the two overlapping; more shows.
pub const WALL_GAP: f32 = 0.001;
/// Metres left to a dynamic body. With less, the engine pushes it away with unlimited force; more shows.
pub const DYNAMIC_GAP: f32 = 0.01;
/// Metres that a resting contact reaches into the probe, at least. With less it is lost and found in turns; with more
/// the shape sinks into low obstacles.
pub const MIN_PROBE_DEPTH: f32 = 0.005;
/// Metres from a query's position within which the probe has seen everything. It must stay below [`SKIN`]; less costs
/// more queries along curved walls.
pub const PROBE_RANGE: f32 = SKIN / 2.0;

// Rounding.

/// Metres that a moving body must stay in the shape to crush it. Less counts a graze; more lets it sink in unannounced.
pub const CRUSH_DEPTH: f32 = 0.05;
/// Metres to which engines measure depth. With less, a resting body jitters; with more it rests that much deeper.
pub const DEPTH_PRECISION: f32 = 0.0005;
/// Metres of depth that a substep may leave. Less refuses moves along curved surfaces; more shows.
pub const SETTLED_DEPTH: f32 = 0.004;
/// Metres within which a height still meets a limit. With less, a step of exactly `step_height` is refused; with more,
/// taller ones are climbed.
pub const HEIGHT_TOLERANCE: f32 = 0.005;
/// Radians by which a slope may exceed `max_slope`. With less, one built to exactly the limit is refused.
pub const SLOPE_TOLERANCE: f32 = 0.001;
/// Metres by which a point may lie behind a plane. With less, rounding closes sharp corners; with more, bodies creep.
pub const PLANE_TOLERANCE: f32 = 1e-5;
/// The sine of the angle under which a line never meets a plane. With less, the division gives wild points; with more,
/// thin wedges count as closed.
pub const PARALLEL_SINE: f32 = 1e-4;
/// Metres from a plane within which a point rests on it. With less, rounding loses blockers; with more, walls that
/// were not reached take speed.
pub const RESTING_DISTANCE: f32 = 0.0002;

// Building contacts.

/// Metres of depth below which a pair of points is dropped. Shorter pairs give no trustworthy direction.
pub const MIN_PAIR_DEPTH: f32 = 0.0005;
/// Metres from a surface within which a point lies on it. With less, seams between flush boxes snag; with more, real
/// lips of that height are ignored.
pub const COPLANAR_DISTANCE: f32 = 0.002;
/// The cosine above which two pairs have one normal (4.4°). Higher splits a face into many contacts; lower merges the
/// sides of a shallow corner.
pub const COPLANAR_COSINE: f32 = 0.997;
/// Metres by which a contact may miss the shape's deepest point and still hide others. With less, seams are kept; with
/// more, real contacts are hidden.
pub const COVER_TOLERANCE: f32 = 0.005;
/// The cosine above which a newer plane replaces an older one, as the same curved surface measured from nearer (26°).
/// Higher leaves stale planes round a pillar; lower drops one side of a wide corner.
pub const SAME_SURFACE_COSINE: f32 = 0.9;
/// The cosine above which two contacts with one body are reported as one (8°).
pub const SAME_BLOCKER_COSINE: f32 = 0.99;

// Telling surfaces apart, by parts of their unit normals.

/// A normal whose Y is above this might be landed on or slid down. Lower makes upright walls cost a ground search.
pub const MIN_SLOPE_Y: f32 = 0.1;
/// A normal whose Y is within ± this is from the side of something, not from its top or bottom edge.
pub const SIDE_Y: f32 = 0.05;
/// A normal whose Y is below this hangs over the body, and stops it from stepping up.
pub const OVERHANG_Y: f32 = -0.1;
/// A normal whose Y is below this is a ceiling (within 45° of level), and ends a rise rather than turning it aside.
pub const CEILING_Y: f32 = -0.7;
/// A normal whose Y is above this is from the top of something flat.
pub const FLAT_Y: f32 = 0.999;
/// A normal with a smaller horizontal part has no horizontal direction that rounding would not change.
pub const MIN_HORIZONTAL: f32 = 0.005;
/// A surface whose normal has a smaller horizontal part only blocks. Pushing the body clear of it would move the body
/// more than three times as far as it is deep.
pub const MIN_PUSHING_HORIZONTAL: f32 = 0.3;

// Ground and steps.

/// Metres that a shape may ride above a slope at its axis before a second ray checks that the slope goes on. Less
/// costs that ray on gentle ground; more lets the body float at a crest.
pub const MAX_UNCHECKED_HOVER: f32 = 0.004;
/// Metres past an edge at which its top is looked for. With less, the ray misses rounded edges; with more it misses
/// thin walls.
pub const TREAD_INSET: f32 = 0.03;
/// Metres that a tread must be deep, and the widest bevel that is stepped over. With less, rough steep walls can be
/// climbed; with more, narrow stairs cannot.
pub const MIN_TREAD_DEPTH: f32 = 0.12;
/// Metres of rise that count as a step for smoothing. Less lets rounding shake the camera.
pub const MIN_STEP_RISE: f32 = 0.002;
/// The part of a substep by which a way over rough ground must get nearer to be taken. With less, two ways that are
/// nearly alike take turns, which shakes; with more, the body stops short of an opening.
pub const MIN_ROUGH_GAIN: f32 = 0.02;
/// Metres that a walker's substep may be long. It must be shorter than a stair's run; less costs queries at speed.
pub const MAX_WALK_SUBSTEP: f32 = 0.15;
/// How far above its feet, in half heights, a placed body looks for the floor. Just over 1 finds a floor through its
/// middle, where users often put it; more would lift it onto low roofs.
pub const PLACEMENT_REACH: f32 = 1.1;

// Depenetration.

/// The most that a wedge moves a body, in multiples of the body's depth in it. More shoots it out from under a closing
/// lid; less leaves it in right-angled corners.
pub const MAX_WEDGE_RATIO: f32 = 2.0;
/// The furthest that a body is thrown, in multiples of the depth that it began at. Less leaves it in narrow wedges; more
/// lets an engine's false contact shoot it off.
pub const MAX_ESCAPE_RATIO: f32 = 12.0;
/// The furthest that faces crossed from behind push a body, in thicknesses of the shape. Less leaves it stuck inside
/// meshes; more lets slivers throw it.
pub const MAX_BACK_FACE_PUSH: f32 = 3.0;
/// The longest move between two queries on the way out of something, in thicknesses of the shape. At 1 or more a thin
/// wall could be skipped.
pub const MAX_ESCAPE_MOVE: f32 = 0.75;
/// How much further, as a ratio, the least steep of steep slopes may push a falling body than the geometry says. Above
/// that, slopes count as a trough.
pub const TROUGH_RATIO: f32 = 1.05;

// Bounds on the work of one move.

pub const MAX_SUBSTEPS: u32 = 4096;
/// Overlap queries that one substep may make to settle among walls.
pub const MAX_SLIDE_ITERATIONS: usize = 8;
/// Overlap queries that one substep may make to find a foothold on rough ground.
pub const MAX_ROUGH_ITERATIONS: usize = 12;
/// Ever higher supports that one substep may rise onto.
pub const MAX_STEP_UPS: usize = 4;
/// Halvings in the search for how far crushing planes must give way.
pub const CRUSH_BISECTIONS: usize = 8;
