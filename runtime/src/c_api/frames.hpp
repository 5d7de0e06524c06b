#pragma once

#include "c_api/handles.hpp"

namespace flounce::c_api {

/// Its spans are the frame's arrays. More than the model has is refused, as a sign of a frame that
/// was meant for another.
[[nodiscard]] FrameInput input_for(const Model& model, const FlounceFrame& frame);

/// Its arrays are the input's spans. It has no time.
[[nodiscard]] FlounceFrame to_c_frame(const FrameInput& input);

}  // namespace flounce::c_api
