/* Replays a recorded run through the header: replay FOLDER. It then makes each mistake that C can. */
#include <inttypes.h>
#include <stdio.h>

#include "rules.h"

#define CHECK(holds) ((holds) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #holds), exit(1)))

static const LedgerTags no_tags;
static LedgerWorld world;
static LedgerEntity made[8192];
static size_t made_count;
static LedgerEntityList entities;
static LedgerEntryList entries;
static LedgerBytes bytes;
static LedgerString string;

static int64_t verdict(LedgerMaybeRefusal refusal) {
    return refusal.has_value ? refusal.value.kind + 1 : 0;
}

static size_t target_count(LedgerAbility ability) {
    LedgerAim aim;
    CHECK(ledger_aim(world, ability, &aim));
    return aim.side != LEDGER_SIDE_OWN;
}

/* What the call gives, or -1 for an error. */
static int64_t call(const char *name, int64_t a, int64_t b, int64_t c, int64_t d) {
#define IS(word) (strcmp(name, word) == 0)
    int64_t result = 0;
    LedgerMaybeRefusal refusal;
    if (IS("make")) return ledger_make(world, a, b, 0, NULL, 0, &made[made_count++]) - 1;
    if (IS("make_into")) {
        if (!ledger_make_into(world, a, b, made[c], NULL, 0, &result)) return -1;
        if (result) made[made_count++] = result;
        return result != LEDGER_NOBODY;
    }
    if (IS("act")) return ledger_act(world, made[a], b, &made[c], target_count(b), NULL, 0, &refusal) ? verdict(refusal) : -1;
    if (IS("zap")) {
        const LedgerArgument level = {LEDGER_PARAMETER_LEVEL, c * LEDGER_ONE, LEDGER_NOBODY};
        return ledger_act(world, made[a], LEDGER_ABILITY_ZAP, &made[b], 1, &level, 1, &refusal) ? verdict(refusal) : -1;
    }
    if (IS("use")) {
        if (!ledger_use_of(world, made[b], &result)) return -1;
        size_t count = result == LEDGER_NONE ? 1 : target_count(result);
        return ledger_use_thing(world, made[a], made[b], &made[c], count, &refusal) ? verdict(refusal) : -1;
    }
    if (IS("answer")) {
        LedgerMaybeQuestion question;
        CHECK(ledger_question(world, &question) && question.has_value);
        CHECK(ledger_question_options(world, &entities) && ledger_spelling(world, question.value.name, &string));
        CHECK(question.value.is_choice ? ledger_answer_member(world, a) : ledger_answer(world, &entities.items[a], 1));
        return (int64_t)strlen(string.items);
    }
    if (IS("deal")) {
        LedgerTags tags = d ? ledger_tags_with(no_tags, LEDGER_TAG_FIRE) : no_tags;
        return ledger_deal(world, made[a], b * LEDGER_ONE, d ? made[c] : LEDGER_NOBODY, tags, &result) ? result : -1;
    }
    if (IS("apply")) {
        LedgerMaybeInstanceId id;
        const LedgerMaybeNum stacks = {false, 0};
        const LedgerMaybeTicks lasting = {false, 0};
        return ledger_apply(world, made[a], b, LEDGER_NOBODY, stacks, lasting, NULL, 0, no_tags, &id) ? id.has_value : -1;
    }
    if (IS("advance")) return ledger_advance_ticks(world, a) && ledger_now(world, &result) ? result / LEDGER_ONE : -1;
    if (IS("place")) return ledger_place(world, made[a], (LedgerPoint){b * LEDGER_ONE / 2, c * LEDGER_ONE, 0}) - 1;
    if (IS("move")) return ledger_move_into(world, made[a], b, made[c], LEDGER_AT_BOTTOM, 0, &result) ? result : -1;
    if (IS("draw")) return ledger_draw(world, made[a], LEDGER_DRAW_LOOT, &result) ? result == LEDGER_OUTCOME_COIN : -1;
    if (IS("trade")) return ledger_trade(world, made[a], made[b], LEDGER_OFFER_TONIC, &refusal) ? verdict(refusal) : -1;
    if (IS("leave")) return ledger_leave(world, made[a]) - 1;
    if (IS("pool")) return ledger_pool(world, made[a], b, &result) ? result : -1;
    if (IS("preview")) {
        CHECK(ledger_begin_preview(world, made[a], b, &made[c], 1, NULL, 0, &refusal));
        CHECK(refusal.has_value || ledger_pool(world, made[c], LEDGER_POOL_HEALTH, &result));
        CHECK(ledger_end_preview(world));
        return refusal.has_value ? verdict(refusal) : result;
    }
    if (IS("near")) return ledger_near(world, made[a], LEDGER_GROUP_ENEMIES, b * LEDGER_ONE, &entities) ? (int64_t)entities.count : -1;
    if (IS("journal")) {
        CHECK(ledger_drain_journal(world, &entries));
        for (size_t i = 0; i < entries.count; i++) result += entries.items[i].amount / LEDGER_ONE + 1;
        return result;
    }
    if (IS("reload")) return (ledger_save(world, &bytes) && ledger_load_save(world, bytes.items, bytes.count)) - 1;
    if (IS("clone")) {
        LedgerWorld clone = ledger_open(0);
        CHECK(ledger_copy(clone, world) && ledger_close(world));
        world = clone;
        return 0;
    }
    CHECK(IS("checksum") && ledger_checksum(world, &result));
    return result;
}

static FILE *open_file(const char *folder, const char *name, const char *mode) {
    char path[4096];
    CHECK(snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path);
    FILE *file = fopen(path, mode);
    CHECK(file);
    return file;
}

static bool failed(bool is_done, const char *cause) {
    return !is_done && strstr(ledger_error(&string.memory), cause);
}

static void make_mistakes(void) {
    LedgerWorld other = ledger_open(1);
    LedgerEntity mage;
    LedgerText text = {0};
    int64_t handle;
    CHECK(failed(ledger_abi_open(1, 0, &handle, 1) >= 0, "does not match its bindings"));
    CHECK(failed(ledger_make(other, 1000, 0, 0, NULL, 0, &mage), "1000 is out of range for the enum Archetype"));
    CHECK(failed(ledger_make(other, LEDGER_ARCHETYPE_MAGE, 0, 0, NULL, 3, &mage), "null"));
    CHECK(ledger_make(other, LEDGER_ARCHETYPE_MAGE, 0, 0, NULL, 0, &mage));
    CHECK(ledger_ability_text(other, mage, LEDGER_ABILITY_ZAP, NULL, 0, &text) && strcmp(text.items, "Deals 4–8 damage.") == 0);
    CHECK(failed(ledger_fill(other, "\xff", 1, &string), "invalid utf-8"));
    CHECK(failed(ledger_entities(other, NULL), "null"));
    CHECK(ledger_leave(other, mage) && failed(ledger_pool(other, mage, LEDGER_POOL_HEALTH, NULL), "is not in this world"));
    CHECK(failed(ledger_load_save(other, bytes.items, bytes.count / 2), "cut off"));
    CHECK(ledger_close(other) && failed(ledger_advance_ticks(other, 1), "closed") && failed(ledger_close(other), "closed"));
    LedgerWorld next = ledger_open(1);
    CHECK(failed(ledger_copy(next, other), "closed") && failed(ledger_advance_ticks(0, 1), "closed") && ledger_close(next));
    ledger_free(&text.memory);
}

int main(int count, char **arguments) {
    CHECK(count == 2 && (world = ledger_open(7)) && ledger_set_journal(world, true) && ledger_set_asking(world, true));
    FILE *file = open_file(arguments[1], "run.txt", "r");
    char name[16];
    int64_t a, b, c, d, expected = 0, line = 0;
    while (fscanf(file, "%15s %" SCNd64 " %" SCNd64 " %" SCNd64 " %" SCNd64 " %" SCNd64, name, &a, &b, &c, &d, &expected) == 6) {
        int64_t result = call(name, a, b, c, d);
        line++;
        if (result != expected) fprintf(stderr, "run.txt:%" PRId64 ": %s gave %" PRId64 "\n", line, name, result);
        CHECK(result == expected);
    }
    CHECK(fclose(file) == 0 && ledger_save(world, &bytes));
    file = open_file(arguments[1], "c.save", "wb");
    CHECK(fwrite(bytes.items, 1, bytes.count, file) == bytes.count && fclose(file) == 0);

    static uint8_t saved[1 << 20];
    file = open_file(arguments[1], "rust.save", "rb");
    CHECK(ledger_advance_ticks(world, 99) && ledger_load_save(world, saved, fread(saved, 1, sizeof saved, file)) && fclose(file) == 0);
    CHECK(call("checksum", 0, 0, 0, 0) == expected && ledger_close(world));
    make_mistakes();
    printf("C: %" PRId64 " calls, checksum %" PRId64 "\n", line, expected);
    LedgerMemory *all[] = {&entities.memory, &entries.memory, &bytes.memory, &string.memory};
    for (size_t i = 0; i < 4; i++) ledger_free(all[i]);
}
