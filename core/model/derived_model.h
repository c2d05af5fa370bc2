#pragma once

#include "core/model/model.h"

namespace loewner {

/// `model` with another source of instances and other vectors. It keeps the configuration and the reports.
ModelPtr deriveModel(const Model& model, const Lexicon& lexicon, const Embeddings& embeddings,
                     const TaskContext& context);

} // namespace loewner
