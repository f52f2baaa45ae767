/*
 * A catalog's rules, for C99 and C++. Link the library that was built with this file.
 *
 * Each function gives false if it fails, and has then changed nothing. ledger_error says why.
 * A result of fixed size may be NULL. A list, a string or bytes must be zeroed before its first
 * use. It can be used again, and is given back with ledger_free(&it.memory).
 */
#ifndef LEDGER_RULES_H
#define LEDGER_RULES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* The number 1, and the duration of one tick. */
#define LEDGER_ONE INT64_C(1000000)
/* Ticks a second. */
#define LEDGER_RATE RATE_HERE
#define LEDGER_NOBODY 0
/* An enum that has no value. */
#define LEDGER_NONE (-1)

typedef uintptr_t LedgerWorld;
typedef int64_t LedgerFlag;
typedef int64_t LedgerWhole;
/* Millionths. */
typedef int64_t LedgerNum;
/* Millionths of a tick. */
typedef int64_t LedgerTicks;
typedef int64_t LedgerEntity;
/* A text that ledger_spelling reads. */
typedef int64_t LedgerName;

typedef struct {
    uint64_t bits[TAG_WORDS_HERE];
} LedgerTags;

typedef struct {
    int64_t *words;
    size_t room;
} LedgerMemory;

typedef struct {
    const uint8_t *items;
    size_t count;
    LedgerMemory memory;
} LedgerBytes;

/* UTF-8, with a zero after it. */
typedef struct {
    const char *items;
    size_t count;
    LedgerMemory memory;
} LedgerString;

/* The same for what a player reads. To translate it, look up its key and pattern, and call ledger_fill. */
typedef struct {
    const char *items;
    size_t count;
    LedgerName key;
    LedgerName pattern;
    LedgerMemory memory;
} LedgerText;

/* What the library exports. Each gives its reply's length in words, negated for an error. */
#ifdef __cplusplus
extern "C" {
#endif
intptr_t ledger_abi_open(int64_t fingerprint, int64_t seed, int64_t *reply, size_t room);
intptr_t ledger_abi_close(LedgerWorld world);
intptr_t ledger_abi_copy(LedgerWorld into, LedgerWorld from);
intptr_t ledger_abi_call(LedgerWorld world, size_t call, const int64_t *arguments, size_t count, int64_t *reply, size_t room);
intptr_t ledger_abi_reply(int64_t *reply, size_t room);
#ifdef __cplusplus
}
#endif

/* One argument, for the functions below. */
typedef struct {
    const void *items;
    size_t size;
    size_t count;
    bool is_list;
} LedgerPart;

static inline bool ledger_send(LedgerWorld world, size_t call, const LedgerPart *parts, size_t part_count, void *reply, size_t size) {
    int64_t near_at_hand[64] = {0};
    size_t total = 0, at = 0;
    bool is_sound = true;
    for (size_t i = 0; i < part_count; i++) {
        is_sound = is_sound && (parts[i].items || !parts[i].count) && parts[i].count < SIZE_MAX / 1024;
        total += parts[i].is_list + (parts[i].size * parts[i].count + 7) / 8;
    }
    int64_t *words = !is_sound ? NULL : total <= 64 ? near_at_hand : (int64_t *)calloc(total, 8);
    for (size_t i = 0; words && i < part_count; i++) {
        if (parts[i].is_list) words[at++] = (int64_t)parts[i].count;
        if (parts[i].count) memcpy(words + at, parts[i].items, parts[i].size * parts[i].count);
        at += (parts[i].size * parts[i].count + 7) / 8;
    }
    /* The library words the error for arguments that are null. */
    intptr_t length = ledger_abi_call(world, call, words, words ? total : 1, NULL, 0);
    if (words != near_at_hand) free(words);
    if (length > 0) ledger_abi_reply((int64_t *)reply, size / 8);
    return length >= 0;
}

/* The thread's last reply, with a word of zeros after it. */
static inline const int64_t *ledger_last_reply(LedgerMemory *memory) {
    size_t length = (size_t)ledger_abi_reply(NULL, 0);
    if (memory->room <= length) {
        int64_t *words = (int64_t *)realloc(memory->words, (2 * length + 2) * 8);
        if (!words) return NULL;
        memory->words = words;
        memory->room = 2 * length + 2;
    }
    ledger_abi_reply(memory->words, length);
    memory->words[length] = 0;
    return memory->words;
}

static inline const int64_t *ledger_send_for_list(LedgerWorld world, size_t call, const LedgerPart *parts, size_t part_count, LedgerMemory *memory) {
    const LedgerPart null = {NULL, 1, 1, false};
    bool is_done = memory ? ledger_send(world, call, parts, part_count, NULL, 0) : ledger_send(world, call, &null, 1, NULL, 0);
    return is_done ? ledger_last_reply(memory) : NULL;
}

static inline void ledger_free(LedgerMemory *memory) {
    if (!memory) return;
    free(memory->words);
    memory->words = NULL;
    memory->room = 0;
}

/* Why this thread's last call failed. Ask only after one has. */
static inline const char *ledger_error(LedgerMemory *memory) {
    const int64_t *words = memory ? ledger_last_reply(memory) : NULL;
    return words && ledger_abi_reply(NULL, 0) > 0 ? (const char *)(words + 1) : "";
}

/* An empty world, whose seed decides all of its dice. It is 0 if the library does not match this file. */
static inline LedgerWorld ledger_open(int64_t seed) {
    int64_t world = 0;
    return ledger_abi_open(INT64_C(FINGERPRINT_HERE), seed, &world, 1) > 0 ? (LedgerWorld)world : 0;
}

static inline bool ledger_close(LedgerWorld world) {
    return ledger_abi_close(world) >= 0;
}

/* Makes one open world the same as another. */
static inline bool ledger_copy(LedgerWorld into, LedgerWorld from) {
    return ledger_abi_copy(into, from) >= 0;
}

static inline bool ledger_tags_have(LedgerTags tags, int64_t tag) {
    return (uint64_t)tag < 8 * sizeof tags.bits && (tags.bits[tag / 64] >> (tag % 64) & 1);
}

static inline LedgerTags ledger_tags_with(LedgerTags tags, int64_t tag) {
    if ((uint64_t)tag < 8 * sizeof tags.bits) tags.bits[tag / 64] |= UINT64_C(1) << (tag % 64);
    return tags;
}
