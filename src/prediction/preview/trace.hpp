#pragma once

#include "prediction/flight/shooting.hpp"
#include "prediction/preview/buffer.hpp"
#include "prediction/preview/previewer.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Flies a shot through the world, and writes its path and hits into the buffer. The arguments must be valid.
/// If there is a `pass`, it follows the path, and may end it early.
void trace(const Previewer& previewer, const Flyer& flyer, const Flight& flight, const PreviewOptions& options,
           PreviewBuffer& buffer, NearestPass* pass = nullptr);

} // namespace knack::inline KNACK_PORT::detail
