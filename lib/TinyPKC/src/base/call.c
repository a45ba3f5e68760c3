#include "base/call.h"

#include "tinypkc/memory.h"

TPKC_THREAD_LOCAL bool tpkc_misread;

void tpkc_read_failed(void) { tpkc_misread = true; }

TPKC_SHARED void tpkc_context_init_small(tpkc_context *context, tpkc_aligned TPKC_RAM *workspace,
                                         size_t workspace_size) {
  context->workspace = (uint8_t TPKC_RAM *)workspace;
  context->workspace_size = workspace ? workspace_size : 0;
  context->random = NULL;
  context->progress = NULL;
  context->user = NULL;
#if TPKC_HOSTED
  context->threads = 1;
#endif
}

bool tpkc_call_begin(tpkc_context *context) {
  if (!context) return false;
  context->used = 0;
  context->steps_per_percent = 0;
  context->steps = 0;
  context->percent = 0;
  context->status = TPKC_OK;
  tpkc_misread = false;
  return true;
}

TPKC_SHARED tpkc_status tpkc_call_end(tpkc_context *context) {
  if (!context) return TPKC_ERR_ARGUMENT;
  if (tpkc_misread) context->status = TPKC_ERR_STORAGE;
  return (tpkc_status)context->status;
}

#if defined(__AVR__)
TPKC_SHARED void tpkc_call_record(tpkc_context *context, uint8_t status) {
  if (tpkc_call_ok(context)) context->status = status;
}
#else
bool tpkc_call_fail(tpkc_context *context, tpkc_status status) {
  if (tpkc_call_ok(context)) context->status = (uint8_t)status;
  return false;
}
#endif

TPKC_SHARED bool tpkc_call_reserve(tpkc_context *context, size_t size) {
  if (size > tpkc_call_room(context)) return tpkc_call_fail(context, TPKC_ERR_WORKSPACE);
  return tpkc_call_sound(context);
}

TPKC_SHARED void TPKC_RAM *tpkc_call_take(tpkc_context *context, size_t size) {
  uint8_t TPKC_RAM *block = context->workspace + context->used;
  context->used += TPKC_ALIGN(size);
  TPKC_ASSERT(context->used <= context->workspace_size);
  return block;
}

TPKC_SHARED void tpkc_call_release(tpkc_context *context, const void TPKC_RAM *block) {
  context->used = (size_t)((const uint8_t TPKC_RAM *)block - context->workspace);
}

bool tpkc_call_step(tpkc_context *context) {
  if (!tpkc_call_sound(context)) return false;
  if (!context->progress) return true;
  if (context->steps_per_percent && ++context->steps >= context->steps_per_percent) {
    context->steps = 0;
    if (context->percent < 99) context->percent++;
  }
  if (context->progress(context->user, context->percent)) return true;
  return tpkc_call_fail(context, TPKC_ERR_CANCELLED);
}
