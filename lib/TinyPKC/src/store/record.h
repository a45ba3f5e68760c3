// A seed or a key in an area with two copies. docs/storage-format.md has the layout.
//
// A new record goes into the copy that is not current, and counts from the moment its checksum is whole. No single
// byte decides, so whatever a cut leaves in one, the old record or the new one is current.
#ifndef TPKC_STORE_RECORD_H
#define TPKC_STORE_RECORD_H

#include "tinypkc/storage.h"

TPKC_BEGIN_C

// The first byte: the kind in the high four bits, and the version.
#define TPKC_RECORD_SEED 0x51
#define TPKC_RECORD_KEY 0x61

#define TPKC_RECORD_SEQUENCE 1
#define TPKC_RECORD_HEADER_SIZE 2
#define TPKC_RECORD_OVERHEAD 6

typedef struct {
  size_t at;
  uint16_t size;  // Of the content; 0 for no record.
} tpkc_record;

// Finds the current record, if any. False after an error, such as TPKC_ERR_STORAGE_VERSION. Call it before the others.
bool tpkc_record_find(tpkc_context *context, tpkc_storage *area, uint8_t tag, tpkc_record *current);

// Stores `content`, then zeroes the rest of the area. If the record cannot be completed, `current` stays.
// A key ends in its own checksum, which is checked as written: TPKC_ERR_KEY_FORMAT.
void tpkc_record_replace(tpkc_context *context, tpkc_storage *area, uint8_t tag, const tpkc_record *current,
                         const tpkc_ref *content);

// Zero a record, or all of the area but that record.
void tpkc_record_wipe(tpkc_context *context, tpkc_storage *area, const tpkc_record *record);
void tpkc_record_wipe_others(tpkc_context *context, tpkc_storage *area, const tpkc_record *kept);

// Call it before writing to a copy that may hold what a cut left of a key. Such remains can be a single byte from
// whole, at their start or their end, and a second cut there could bring them back. So this zeroes a byte in between.
void tpkc_record_spoil(tpkc_context *context, tpkc_storage *area, size_t at);

// The size of each of the two copies.
#define tpkc_record_half(area) (((area)->size / 2) & ~(size_t)((area)->erase_size - 1u))

TPKC_END_C

#endif
