#include "scene/values/field.h"

#include <string.h>

void field_range(const Field *field, int component, double *min, double *max) {
    const bool is_color = field->kind == FIELD_COLOR,
               is_extent = field->kind == FIELD_RECT && component >= 2;
    *min = is_color || is_extent ? 0 : field->min;
    *max = is_color && (component == ALPHA_COMPONENT || field->max < 1) ? 1 : field->max;
}

int value_as_written(FieldKind kind, const double *value, double written[4]) {
    int count = field_components(&(Field){.kind = kind});
    if (kind == FIELD_ROTATION) {
        Rotation rotation;
        memcpy(&rotation, value, sizeof rotation);
        const Quat quaternion = rotation_quat(rotation);
        memcpy(written, &quaternion, sizeof quaternion);
        return 4;
    }
    if (kind == FIELD_POINT) {
        Point point;
        memcpy(&point, value, sizeof point);
        count = point.weight == 1 ? 2 : 3;
        value += point.weight == 1 ? offsetof(Point, pixels) / sizeof *value : 0;
    }
    memcpy(written, value, (size_t)count * sizeof *value);
    return count;
}

const Field *table_find(const FieldTable *table, const char *name) {
    for (; table; table = table->base)
        for (int i = 0; i < table->count; i++)
            if (*table->fields[i].name == *name && strcmp(table->fields[i].name, name) == 0)
                return &table->fields[i];
    return NULL;
}

bool choice_is_boolean(const char *choice) {
    return strcmp(choice, "true") == 0 || strcmp(choice, "false") == 0;
}

Quat rotation_quat(Rotation rotation) {
    const Quat q = rotation.parts;
    return rotation.is_euler != 0 ? quat_from_euler((Vec3){q.x, q.y, q.z}) : quat_unit(q);
}
