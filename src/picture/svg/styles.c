#include "picture/svg/styles.h"

#include <string.h>

#define NAME_ENDS ".#" SPACES

// An attribute's rank is 0. A rule's is its specificity, and then its place in the file.
static const int64_t RANK_OF_NAME = 1LL << 24, RANK_OF_CLASS = 1LL << 32, RANK_OF_ID = 1LL << 40,
                     RANK_OF_STYLE = 1LL << 56, RANK_OF_IMPORTANT = 1LL << 57;
// Of selectors tried and declarations given. Real files stay far below it.
static const int64_t MAX_WORK = 100LL * MAX_SVG_ELEMENTS;

typedef struct Rule {
    const struct Rule *next; // with the same last name
    const char *selector;
    const Attribute *declarations;
    int64_t rank;
} Rule;

static void count_work(SvgReader *reader, const Element *element) {
    if (++reader->work > MAX_WORK)
        svg_refuse(reader, element, "its style rules apply to too many elements");
}

static char *without_comments(SvgReader *reader, const char *text) {
    char *copy = svg_check(reader, arena_string(&reader->working, text));
    for (char *start = copy; (start = strstr(start, "/*"));) {
        const char *end = strstr(start + 2, "*/");
        memset(start, ' ', end ? (size_t)(end + 2 - start) : strlen(start));
    }
    return copy;
}

// The list runs from the last to the first.
static const Attribute *read_declarations(SvgReader *reader, const char *text) {
    Element holder = {0};
    for (size_t length = 0; *text; text += length + (text[length] == ';')) {
        length = strcspn(text, ";");
        const size_t name = strcspn(text, ":;"), end = strcspn(text, "!;");
        if (name >= end)
            continue;
        const Attribute declaration = {.name = svg_trimmed(reader, text, name),
                                       .value =
                                           svg_trimmed(reader, text + name + 1, end - name - 1),
                                       .rank = end < length ? RANK_OF_IMPORTANT : 0};
        if (!element_add_attribute(&holder, declaration, &reader->working))
            svg_check(reader, NULL);
    }
    return holder.attributes;
}

static void declare(SvgReader *reader, Element *element, const Attribute *latest, int64_t rank) {
    for (; latest; latest = latest->earlier) {
        count_work(reader, element);
        const Attribute own = {NULL, latest->name, latest->value, latest->rank + rank};
        const Attribute *same = element->attributes;
        while (same && (same->rank != own.rank || strcmp(same->name, own.name) != 0))
            same = same->earlier;
        if (!same && !element_add_attribute(element, own, &reader->working))
            svg_check(reader, NULL);
    }
}

// Of "rect", ".st0" or "#bar".
static size_t name_length(const char *name) {
    return 1 + strcspn(name + 1, NAME_ENDS);
}

static void add_rule(SvgReader *reader, const Element *style, const char *selector,
                     const Attribute *declarations, int64_t place) {
    if (!*selector || strstr(selector, ":hover") || strstr(selector, ":focus"))
        return;
    // ThorVG knows "rect", ".a" and "rect.a", and of two rules for one of them takes the first.
    if (reader->svg->is_godots && strpbrk(selector, ",#*" SPACES))
        return;
    place = reader->svg->is_godots ? RANK_OF_NAME - 1 - place : place;
    if (strpbrk(selector, ">+~[:\\"))
        svg_refuse(reader, style, "arclight does not read the selector \"%.100s\"", selector);
    Rule *rule = svg_check(reader, arena_alloc(&reader->working, 1, sizeof *rule));
    *rule = (Rule){NULL, selector, declarations, place};
    const char *last = selector;
    for (const char *name = selector; *(name += strspn(name, SPACES)); name += name_length(name)) {
        count_work(reader, style);
        last = name;
        rule->rank += *name == '#' ? RANK_OF_ID : *name == '.' ? RANK_OF_CLASS : 0;
        rule->rank += strchr("#.*", *name) ? 0 : RANK_OF_NAME;
        if (rule->rank >= RANK_OF_STYLE)
            svg_refuse(reader, style, "a selector is too long");
    }
    rule->next = map_get(&reader->rules, last, strlen(last));
    if (!map_put(&reader->rules, last, strlen(last), rule))
        svg_check(reader, NULL);
}

static void read_sheet(SvgReader *reader, const Element *style, int64_t *rule_count) {
    const char *text = without_comments(reader, style->text);
    while (*(text += strspn(text, SPACES))) {
        const char *open = text + strcspn(text, "{"), *close = open + strcspn(open, "}");
        if (*text == '@' && strncmp(text, "@font-face", strlen("@font-face")) != 0)
            svg_refuse(reader, style, "arclight does not read CSS's %.*s",
                       min_int((int)strcspn(text, SPACES "{"), 60), text);
        if (!*close)
            svg_refuse(reader, style, "a rule of this <style> is not closed");
        const Attribute *declarations =
            read_declarations(reader, svg_trimmed(reader, open + 1, (size_t)(close - open - 1)));
        for (size_t length = 0; *text != '@' && text < open; text += length + 1) {
            length = strcspn(text, reader->svg->is_godots ? "{" : ",{");
            add_rule(reader, style, svg_trimmed(reader, text, length), declarations, ++*rule_count);
            if (text[length] == '{')
                break;
        }
        text = close + 1;
    }
}

static bool has_word(const char *words, const char *word, size_t length) {
    for (; words && *(words += strspn(words, SPACES)); words += strcspn(words, SPACES))
        if (strcspn(words, SPACES) == length && memcmp(words, word, length) == 0)
            return true;
    return false;
}

static bool has_names(const Element *element, const char *start, const char *end) {
    for (const char *name = start; name < end; name += name_length(name)) {
        const bool has_sign = *name == '.' || *name == '#';
        const char *own =
            has_sign ? element_attribute(element, *name == '.' ? "class" : "id") : element->name;
        if (*name != '*' && !has_word(own, name + has_sign, name_length(name) - has_sign))
            return false;
    }
    return true;
}

// The last step must be the element, and each earlier one some ancestor.
static bool matches(SvgReader *reader, const char *selector, const Element *element) {
    const Element *candidate = element;
    for (const char *end = strchr(selector, '\0'); end > selector; candidate = candidate->parent) {
        const char *start = end;
        while (start > selector && !strchr(SPACES, start[-1]))
            start--;
        for (; candidate && !has_names(candidate, start, end); candidate = candidate->parent) {
            count_work(reader, element);
            if (candidate == element)
                return false;
        }
        if (!candidate)
            return false;
        for (end = start; end > selector && strchr(SPACES, end[-1]);)
            end--;
    }
    return true;
}

// Those that end in one of `words`, after `sign`.
static void apply_rules(SvgReader *reader, Element *element, const char *sign, const char *words) {
    for (size_t length = 0; words && *(words += strspn(words, SPACES)); words += length) {
        length = strcspn(words, SPACES);
        char *key = svg_check(reader, arena_alloc(&reader->working, length + 2, 1));
        memcpy(key + strlen(sign), words, length);
        *key = *sign ? *sign : *key;
        for (const Rule *rule = map_get(&reader->rules, key, strlen(key)); rule; rule = rule->next)
            if (matches(reader, rule->selector, element))
                declare(reader, element, rule->declarations, rule->rank);
    }
}

void apply_styles(SvgReader *reader, Element *root) {
    int64_t rule_count = 0;
    for (const Element *element = root; element; element = element->following)
        if (element->text)
            read_sheet(reader, element, &rule_count);
    for (Element *element = root; element; element = element->following) {
        const char *style = element_attribute(element, "style");
        if (rule_count > 0) {
            apply_rules(reader, element, "", "*");
            apply_rules(reader, element, "", element->name);
            const char *classes = element_attribute(element, "class");
            if (classes && !(reader->svg->is_godots && strpbrk(classes, SPACES)))
                apply_rules(reader, element, ".", classes);
            apply_rules(reader, element, "#", element_attribute(element, "id"));
        }
        if (style)
            declare(reader, element, read_declarations(reader, without_comments(reader, style)),
                    RANK_OF_STYLE);
    }
}
