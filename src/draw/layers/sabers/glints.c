#include "draw/layers/sabers/glints.h"

#include "base/exact.h"
#include "draw/layers/sabers/contact.h"
#include "draw/layers/sabers/ignition.h"
#include "draw/layers/sabers/time_noise.h"

// In seconds.
static const double FLARE_LIFE = 0.1;    // after the touch has ended
static const double BURST = 0.2;         // a new touch throws the sparks of so long at once
static const double SPARK_SMEAR = 0.033; // a spark shows as its path over so long

enum {
    RAYS = 6,
    FULL_TOUCHES = 8, // more than these at once share their sparks
};

typedef struct Random {
    uint64_t state;
} Random;

static double roll(Random *random, double low, double high) {
    random->state = splitmix64(random->state);
    return low + (high - low) * random_share(random->state);
}

typedef struct Star {
    Vec3 place, color;
    double size, brightness;
} Star;

// A ball of light with thin rays. The numbers are chosen by eye, in units of its size.
static void add_star(const View *view, Star star, Random random, Buffer *glints) {
    const Vec3 none = {0}, right = vec_unit(view->right, none), down = vec_unit(view->down, none);
    const Glint ball = {star.place,
                        star.place,
                        star.color,
                        .halo = 2.5 * star.brightness,
                        .core = 8 * star.brightness,
                        .width = 0.16 * star.size,
                        .reach = 1.6 * star.size,
                        .lamp = 1.5 * star.brightness};
    buffer_add(glints, &ball, sizeof ball);
    for (int i = 0; i < RAYS; i++) {
        const double turns = (i + roll(&random, 0, 0.7)) / RAYS;
        const double length =
            star.size * roll(&random, 0.7, 1.4) * min_double(sqrt(star.brightness), 1);
        const Glint ray = {star.place,
                           vec_madd(vec_madd(star.place, right, length * exact_cos(turns)), down,
                                    length * exact_sin(turns)),
                           star.color,
                           .halo = 1.2 * star.brightness,
                           .core = 2 * star.brightness,
                           .width = 0.025 * star.size,
                           .reach = 0.2 * star.size};
        buffer_add(glints, &ray, sizeof ray);
    }
}

static void add_flashes(const Rig *rig, Buffer *glints) {
    const double size_in_halos = 7;
    for (int i = 0; i < rig->sabers->blades.count; i++) {
        const Blade *blade = blade_at(rig->sabers, i);
        const double strength = flash_strength(blade, rig->context) * blade->color.a;
        if (strength > 0)
            add_star(&rig->view,
                     (Star){rig->poses[i].base, linear_color(blade->color),
                            size_in_halos * blade->halo_width, strength},
                     (Random){sabers_random(rig->sabers, FLASH_STREAM + i, 0)}, glints);
    }
}

// Any way, but off a solid.
static Vec3 spark_direction(Random *random, Vec3 away) {
    const double z = roll(random, -1, 1);
    const double turns = roll(random, 0, 1), across = sqrt(1 - z * z);
    const Vec3 any = {across * exact_cos(turns), across * exact_sin(turns), z};
    return vec_madd(any, away, -2 * min_double(vec_dot(any, away), 0));
}

// It slows in the air, falls, and cools from white to its colour.
static void add_spark(const Contacts *contacts, const Contact *contact, double age, Random random,
                      Buffer *glints) {
    const Clash *at_birth = &contacts->clash, *now = &contacts->rig->sabers->clash;
    const double life = now->spark_life * roll(&random, 0.35, 1);
    age += roll(&random, 0, contacts->slot_seconds);
    if (age >= life)
        return;
    const double speed = at_birth->spark_speed * roll(&random, 0.25, 1);
    const Vec3 velocity = vec_scale(spark_direction(&random, contact->away), speed),
               up = vec_unit(contacts->rig->sabers->camera.up, (Vec3){0, 1, 0});
    Vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        const double flown = max_double(age - i * SPARK_SMEAR, 0);
        ends[i] = vec_madd(vec_madd(contact->place, velocity, flown / (1 + flown / life)), up,
                           -at_birth->gravity * flown * flown / 2);
    }
    const double heat = (1 - age / life) * at_birth->color.a;
    const Glint spark = {ends[0],
                         ends[1],
                         linear_color(at_birth->color),
                         .halo = 3 * heat,
                         .core = 5 * heat * heat * heat,
                         .width = at_birth->size / 80,
                         .reach = at_birth->size / 5};
    buffer_add(glints, &spark, sizeof spark);
}

static Random random_of(const Contacts *contacts, int age, int pair) {
    return (Random){sabers_random(contacts->rig->sabers, CLASH_STREAM,
                                  contacts_slot_number(contacts, age) * contacts->pairs + pair)};
}

static void add_sparks(const Contacts *contacts, int age, Buffer *glints) {
    int count = 0;
    for (int pair = 0; pair < contacts->pairs; pair++)
        count += contacts->now[pair].strength > 0;
    for (int pair = 0; count > 0 && pair < contacts->pairs; pair++) {
        const Contact *contact = &contacts->now[pair];
        if (contact->strength == 0)
            continue;
        Random random = random_of(contacts, age, pair);
        const double seconds = contacts->slot_seconds * contact->strength +
                               (contact_begins(contacts, pair) ? BURST : 0);
        const double due =
            contacts->clash.sparks * seconds * min_double((double)FULL_TOUCHES / count, 1);
        for (int i = (int)(due + roll(&random, 0, 1)); i > 0; i--)
            add_spark(contacts, contact, age * contacts->slot_seconds,
                      (Random){random.state + (uint64_t)i}, glints);
    }
}

// A pair has one flare: at its strongest touch, once each is faded by its age.
static void note_flares(const Contacts *contacts, int age, Contact *flares) {
    const double left = 1 - age * contacts->slot_seconds / FLARE_LIFE;
    for (int pair = 0; left > 0 && pair < contacts->pairs; pair++) {
        Contact faded = contacts->now[pair];
        faded.strength *= left * left;
        flares[pair] = faded.strength > flares[pair].strength ? faded : flares[pair];
    }
}

static void add_flares(const Contacts *contacts, const Contact *flares, Buffer *glints) {
    const Clash *clash = &contacts->rig->sabers->clash;
    for (int pair = 0; pair < contacts->pairs; pair++) {
        if (flares[pair].strength * clash->flare * clash->color.a == 0)
            continue;
        Random random = random_of(contacts, 0, pair);
        const double brightness =
            clash->flare * clash->color.a * flares[pair].strength * roll(&random, 0.7, 1.3);
        // It stands off a solid, which would else hide half of it and get none of its light.
        const Vec3 place = vec_madd(flares[pair].place, flares[pair].away, 0.15 * clash->size);
        add_star(&contacts->rig->view,
                 (Star){place, linear_color(clash->color), clash->size, brightness}, random,
                 glints);
    }
}

static bool add_clashes(const Rig *rig, Buffer *glints) {
    Contacts contacts;
    if (!contacts_start(rig, &contacts))
        return false;
    Contact *flares = arena_alloc(rig->context->arena, (size_t)contacts.pairs, sizeof *flares);
    if (!flares)
        return false;
    const double longest = max_double(rig->sabers->clash.spark_life, FLARE_LIFE);
    for (int age = 0; age * contacts.slot_seconds < longest; age++) {
        contacts_go_back(&contacts, age);
        note_flares(&contacts, age, flares);
        add_sparks(&contacts, age, glints);
    }
    add_flares(&contacts, flares, glints);
    return true;
}

bool add_glints(const Rig *rig, Buffer *glints) {
    add_flashes(rig, glints);
    return (!has_clashes(rig->sabers) || add_clashes(rig, glints)) && !glints->failed;
}
