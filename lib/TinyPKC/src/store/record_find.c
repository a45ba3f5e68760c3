#include "encode/key_format.h"
#include "store/record.h"
#include "store/storage_access.h"
#include "tinypkc/stored.h"

#define KIND_BITS 0xF0
#define KEY_SIZE_OFFSET (TPKC_RECORD_HEADER_SIZE + TPKC_KEY_AT_SIZE)

// The size of the content of an intact record at `at`, else 0. Later versions keep this framing.
static uint16_t content_size(tpkc_context *context, tpkc_storage *area, uint8_t tag, size_t at) {
  size_t room = at ? at : area->size;
  if (room < KEY_SIZE_OFFSET + 2) return 0;
  uint8_t found = tpkc_storage_read(area, at, 1);
  if ((found ^ tag) & KIND_BITS) return 0;
  uint16_t size = TPKC_STORED_SEED_SIZE;
  if (tag == TPKC_RECORD_KEY) {
    size = tpkc_storage_read(area, at + KEY_SIZE_OFFSET, 2);
    size = (uint16_t)(size << 8 | area->chunk[1]);
  }
  if (size > TPKC_STORED_KEY_MAX_SIZE || size > room - TPKC_RECORD_OVERHEAD || !tpkc_call_step(context)) return 0;
  area->crc = 0;
  if (!tpkc_storage_sum_follows(area, at, size + TPKC_RECORD_HEADER_SIZE)) return 0;
  if (found != tag) tpkc_call_fail(context, TPKC_ERR_STORAGE_VERSION);
  return size;
}

static bool second_is_ahead(tpkc_storage *area, size_t half) {
  uint8_t first = tpkc_storage_read(area, TPKC_RECORD_SEQUENCE, 1);
  uint8_t lead = (uint8_t)(tpkc_storage_read(area, half + TPKC_RECORD_SEQUENCE, 1) - first);
  return lead && lead < 128;
}

bool tpkc_record_find(tpkc_context *context, tpkc_storage *area, uint8_t tag, tpkc_record *current) {
  current->at = 0;
  current->size = 0;
  if (!tpkc_storage_usable(context, area)) return false;
  if (!area->size) return tpkc_call_fail(context, TPKC_ERR_STORAGE_SIZE);
  size_t half = tpkc_record_half(area);
  uint16_t size = content_size(context, area, tag, 0);
  if ((uint16_t)(size + TPKC_RECORD_OVERHEAD) <= half) {
    uint16_t second = content_size(context, area, tag, half);
    if (second && (!size || second_is_ahead(area, half))) current->at = half, size = second;
  }
  // A misread copy looks empty, and would be overwritten or passed over for an older one.
  if (!tpkc_call_sound(context)) return false;
  current->size = size;
  return true;
}
