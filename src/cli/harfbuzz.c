// The program loads HarfBuzz at its first call. With the seven libraries that it brings, loading
// it at the start would add a third to the time of a small picture that has no text.
// libarclight is linked to it in the usual way.
#include "cli/late_library.h"

#include <hb-ot.h>

static const LateLibrary LIBRARY = {"libharfbuzz.so.0", "text", "HarfBuzz", "libharfbuzz0b"};

#define SETS_DRAWING(part)                                                                         \
    DOES(hb_draw_funcs_set_##part##_func, 4, hb_draw_funcs_t *, hb_draw_##part##_func_t, void *,   \
         hb_destroy_func_t)

GIVES(hb_blob_t *, hb_blob_create, 5, const char *, unsigned, hb_memory_mode_t, void *,
      hb_destroy_func_t)
DOES(hb_blob_destroy, 1, hb_blob_t *)
GIVES(hb_face_t *, hb_face_create, 2, hb_blob_t *, unsigned)
DOES(hb_face_destroy, 1, hb_face_t *)
GIVES(unsigned, hb_face_get_upem, 1, const hb_face_t *)
GIVES(unsigned, hb_ot_layout_table_get_feature_tags, 5, hb_face_t *, hb_tag_t, unsigned, unsigned *,
      hb_tag_t *)
GIVES(unsigned, hb_ot_var_get_axis_infos, 4, hb_face_t *, unsigned, unsigned *,
      hb_ot_var_axis_info_t *)

GIVES(hb_font_t *, hb_font_create, 1, hb_face_t *)
DOES(hb_font_destroy, 1, hb_font_t *)
DOES(hb_font_make_immutable, 1, hb_font_t *)
DOES(hb_font_set_var_coords_design, 3, hb_font_t *, const float *, unsigned)
GIVES(hb_face_t *, hb_font_get_face, 1, hb_font_t *)
GIVES(hb_bool_t, hb_font_get_h_extents, 2, hb_font_t *, hb_font_extents_t *)
DOES(hb_font_get_extents_for_direction, 3, hb_font_t *, hb_direction_t, hb_font_extents_t *)
GIVES(hb_position_t, hb_font_get_glyph_h_advance, 2, hb_font_t *, hb_codepoint_t)
GIVES(hb_bool_t, hb_font_get_nominal_glyph, 3, hb_font_t *, hb_codepoint_t, hb_codepoint_t *)

#if HB_VERSION_ATLEAST(7, 0, 0)
DOES(hb_font_draw_glyph, 4, hb_font_t *, hb_codepoint_t, hb_draw_funcs_t *, void *)
#else
DOES(hb_font_get_glyph_shape, 4, hb_font_t *, hb_codepoint_t, hb_draw_funcs_t *, void *)
#endif
GIVES(hb_draw_funcs_t *, hb_draw_funcs_create, 0, void)
DOES(hb_draw_funcs_destroy, 1, hb_draw_funcs_t *)
SETS_DRAWING(move_to)
SETS_DRAWING(line_to)
SETS_DRAWING(quadratic_to)
SETS_DRAWING(cubic_to)
SETS_DRAWING(close_path)

GIVES(hb_buffer_t *, hb_buffer_create, 0, void)
DOES(hb_buffer_destroy, 1, hb_buffer_t *)
DOES(hb_buffer_clear_contents, 1, hb_buffer_t *)
DOES(hb_buffer_add_codepoints, 5, hb_buffer_t *, const hb_codepoint_t *, int, unsigned, int)
DOES(hb_buffer_add_utf8, 5, hb_buffer_t *, const char *, int, unsigned, int)
DOES(hb_buffer_set_direction, 2, hb_buffer_t *, hb_direction_t)
DOES(hb_buffer_set_language, 2, hb_buffer_t *, hb_language_t)
DOES(hb_buffer_set_script, 2, hb_buffer_t *, hb_script_t)
DOES(hb_buffer_get_segment_properties, 2, const hb_buffer_t *, hb_segment_properties_t *)
DOES(hb_buffer_set_segment_properties, 2, hb_buffer_t *, const hb_segment_properties_t *)
GIVES(hb_bool_t, hb_shape_full, 5, hb_font_t *, hb_buffer_t *, const hb_feature_t *, unsigned,
      const char *const *)
GIVES(hb_glyph_info_t *, hb_buffer_get_glyph_infos, 2, hb_buffer_t *, unsigned *)
GIVES(hb_glyph_position_t *, hb_buffer_get_glyph_positions, 2, hb_buffer_t *, unsigned *)

GIVES(hb_bool_t, hb_feature_from_string, 3, const char *, int, hb_feature_t *)
GIVES(hb_language_t, hb_language_from_string, 2, const char *, int)
DOES(hb_tag_to_string, 2, hb_tag_t, char *)
GIVES(hb_unicode_funcs_t *, hb_unicode_funcs_get_default, 0, void)
GIVES(hb_script_t, hb_unicode_script, 2, hb_unicode_funcs_t *, hb_codepoint_t)
GIVES(hb_unicode_general_category_t, hb_unicode_general_category, 2, hb_unicode_funcs_t *,
      hb_codepoint_t)
