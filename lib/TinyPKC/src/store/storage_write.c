#include "base/call.h"
#include "store/storage_access.h"

bool tpkc_storage_usable(tpkc_context *context, const tpkc_storage *area) {
  if (!area || !area->read || !area->program || !area->erase_size) return tpkc_call_fail(context, TPKC_ERR_ARGUMENT);
  uint16_t within_sector = (uint16_t)(area->erase_size - 1u);
  bool ragged = (area->erase_size | (uint16_t)area->address | (uint16_t)area->size) & within_sector;
  bool wraps = (tpkc_address)(area->address + area->size) < area->address;
  if (ragged || wraps || (within_sector && !area->erase)) return tpkc_call_fail(context, TPKC_ERR_ARGUMENT);
  return tpkc_call_ok(context);
}

void tpkc_storage_keep_alive(tpkc_context *context) {
  uint8_t status = context->status;
  bool misread = tpkc_misread;
  context->status = TPKC_OK;
  tpkc_misread = false;
  tpkc_call_step(context);
  tpkc_misread = misread;
  context->status = status;
}

static bool program_chunk(tpkc_storage *area, size_t at, const uint8_t TPKC_RAM *bytes, uint8_t size) {
  if (!area->program(area->address + at, bytes, size)) return false;
  uint8_t difference = 0;
  for (; size; size--) {
    area->read(&area->echo, area->address + at++, 1);
    difference |= area->echo ^ *bytes++;
  }
  area->echo = 0;
  // Zero on a working device, whatever the data.
  tpkc_declassify(&difference, sizeof difference);
  return !difference;
}

void tpkc_storage_write(tpkc_context *context, tpkc_storage *area, size_t at, const uint8_t TPKC_RAM *bytes,
                        size_t size) {
  if (!bytes) tpkc_wipe(area->chunk, sizeof area->chunk);
  while (size) {
    uint8_t part = (uint8_t)(TPKC_STORAGE_CHUNK - (uint8_t)((uint8_t)area->address + at) % TPKC_STORAGE_CHUNK);
    if (part > size) part = (uint8_t)size;
    if (!bytes) {
      tpkc_storage_keep_alive(context);
    } else if (!tpkc_call_step(context)) {
      return;
    }
    if (!program_chunk(area, at, bytes ? bytes : area->chunk, part)) tpkc_call_fail(context, TPKC_ERR_STORAGE);
    if (bytes) bytes += part;
    at += part;
    size -= part;
  }
}

void tpkc_storage_erase(tpkc_context *context, tpkc_storage *area, size_t at, uint16_t size) {
  if (!area->erase) return;
  for (size = tpkc_storage_round_up(area, size); size && tpkc_call_step(context); size -= area->erase_size) {
    if (!area->erase(area->address + at)) tpkc_call_fail(context, TPKC_ERR_STORAGE);
    at += area->erase_size;
  }
}
