// ECDSA and DSA signatures as DER, the form of OpenSSL, X.509 and TLS. A raw signature is r and s at one fixed width,
// of at most 120 bytes each.
#ifndef TPKC_DER_H
#define TPKC_DER_H

#include "tinypkc/status.h"

TPKC_BEGIN_C

// The most that a raw signature of this size can take.
#define TPKC_DER_SIGNATURE_SIZE(raw_size) ((size_t)(raw_size) + 8 + ((raw_size) > 121))

// `der_size` may be any that holds the result, else TPKC_ERR_LENGTH. `*written` is its size, or 0 after an error.
TPKC_CHECKED tpkc_status tpkc_signature_to_der(uint8_t *der, size_t der_size, size_t *written, const uint8_t *raw,
                                               size_t raw_size);

// Takes only the one encoding that DER allows, with nothing after it; all else is TPKC_ERR_ENCODING. A number too wide
// for `raw` is TPKC_ERR_SIGNATURE_RANGE.
TPKC_CHECKED tpkc_status tpkc_signature_from_der(uint8_t *raw, size_t raw_size, const uint8_t *der, size_t der_size);

TPKC_END_C

#endif
