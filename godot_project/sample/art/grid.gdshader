// A one-metre grid that needs no UVs. It is drawn in the mesh's own space, so it rides along on moving platforms.
shader_type spatial;

uniform vec3 color : source_color = vec3(0.6);

varying vec3 point;
varying vec3 face;

void vertex() {
	point = VERTEX;
	face = abs(NORMAL);
}

// How much of this pixel is line, fading out before the lines get too dense to draw.
float lines(vec2 at, float width) {
	vec2 pixel = max(fwidth(at), 0.00001);
	vec2 gap = abs(fract(at + 0.5) - 0.5);
	vec2 cover = (1.0 - smoothstep(width - pixel, width + pixel, gap)) * min(vec2(2.0 * width) / pixel, 1.0);
	return max(cover.x, cover.y);
}

void fragment() {
	vec2 at = face.y >= max(face.x, face.z) ? point.xz : (face.x > face.z ? point.zy : point.xy);
	float checker = mod(floor(at.x) + floor(at.y), 2.0) * clamp(1.0 - 2.0 * length(fwidth(at)), 0.0, 1.0);
	// Darker sides keep steps readable wherever the sun is.
	float shade = 0.94 * face.y * face.y + 0.84 * face.x * face.x + 0.76 * face.z * face.z;
	ALBEDO = mix(color * (shade - 0.05 * checker), vec3(1.0), 0.22 * lines(at, 0.012));
	ROUGHNESS = 0.9;
	SPECULAR = 0.1;
}
