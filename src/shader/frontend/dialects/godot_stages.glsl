// The stages of a canvas_item shader. godot.c gives the flags, and parse/built_ins.c the host's values.

vec2 in_scene(vec2 local) {
    return to_scene * vec3(local, 1);
}

// `pixel` is a corner, from 0,0 to 1,1.
vec2 vertex_stage() {
    if (is_mesh) {
        mat4 side = pixel.x > 0.0 ? right_corners : left_corners;
        mat2x4 corner = pixel.x == pixel.y ? mat2x4(side) : mat2x4(side[2], side[3]);
        VERTEX = corner[0].xy;
        UV = corner[0].zw;
        COLOR = corner[1];
    } else {
        VERTEX = pixel * size;
        UV = pixel;
        COLOR = color;
    }
    if (has_world_coordinates)
        VERTEX = in_scene(VERTEX);
    vertex();
    if (!skips_transform && !has_world_coordinates)
        VERTEX = in_scene(VERTEX);
    return is_mesh ? to_output * vec3(VERTEX, 1) : VERTEX * zoom;
}

vec4 fragment_stage() {
    VERTEX = pixel;
    if (is_mesh) {
        if (tile.z > 0.0)
            UV.x = tile.x + mod(UV.x - tile.x, tile.z);
        if (tile.w > 0.0)
            UV.y = tile.y + mod(UV.y - tile.y, tile.w);
        UV = min(max(UV, limits.xy), limits.zw);
    }
    if (starts_with_texture)
        COLOR *= texture(TEXTURE, UV);
    fragment();
    return is_mesh ? COLOR * tint : COLOR;
}
