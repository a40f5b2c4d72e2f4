#include "picture/player.h"

#include "picture/png/decoder.h"

bool player_load(Player *player, const char *path, arc_error *error) {
    *player = (Player){.frames = 1};
    return picture_file_load(path, MAX_COMPARED_PIXELS, &player->file, error) &&
           picture_file_head(&player->file, &player->head, error);
}

bool player_start(Player *player, arc_error *error) {
    PictureFile *file = &player->file;
    const PictureDecoder *decoder = file->decoder;
    if (!decoder->read_color(file, &player->color, error))
        return false;
    warn_of_ignored_profile(file->path, &player->color, &player->warning);
    if (decoder->animation && !decoder->animation->start(player, error))
        return false;
    if (player->is_animated)
        return true;
    const bool decoded =
        (!player->head.is_16_bit || png_decode_16_bit(file, &player->canvas_16_bit, error)) &&
        decoder->decode(file, MAX_COMPARED_PIXELS, &player->canvas, &player->warning, error);
    buffer_free(&file->bytes);
    return decoded;
}

bool player_open(Player *player, const char *path, arc_error *error) {
    return player_load(player, path, error) && player_start(player, error);
}

bool player_advance(Player *player, arc_error *error) {
    if (player->shown == player->frames)
        return true;
    const bool is_drawn =
        !player->is_animated || player->file.decoder->animation->draw_next(player, error);
    player->shown++;
    return is_drawn;
}

void player_close(Player *player) {
    if (player->animation)
        player->file.decoder->animation->free(player->animation);
    player->animation = NULL;
    picture_free(&player->canvas);
    picture_free(&player->canvas_16_bit);
    buffer_free(&player->head.texts);
    buffer_free(&player->file.bytes);
}
