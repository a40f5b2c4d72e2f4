// The stages of plain GLSL. glsl.c gives main() and `output`, and parse/built_ins.c the host's values.

// `pixel` is a corner, from 0,0 to 1,1.
vec2 vertex_stage() {
    rect_uv = vec2(pixel.x, 1.0 - pixel.y);
    rect_pixel = rect_uv * resolution;
    return to_scene * vec3(pixel * size, 1) * zoom;
}

vec4 as_color(vec4 given) { return given; }
vec4 as_color(vec3 given) { return vec4(given, 1); }
vec4 as_color(vec4 given[1]) { return given[0]; }

vec4 fragment_stage() {
    main();
    return as_color(output) * color;
}
