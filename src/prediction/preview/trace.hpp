#pragma once

#include "prediction/preview/buffer.hpp"
#include "prediction/preview/previewer.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Flies a shot through the world, and writes its path and hits into the buffer. The arguments must be valid.
void trace(const Previewer& previewer, const Flyer& flyer, const Flight& flight, const PreviewOptions& options,
           PreviewBuffer& buffer);

} // namespace knack::inline KNACK_PORT::detail
