#pragma once

#include "core/analysis/evidence.h"

namespace loewner {

/// A category that has few members in common with `evidence.senseB`, and clearly stronger evidence for
/// `word`. Without this test, a word near one category would also be probable in the neighbouring ones.
std::optional<SynsetId> findRivalCategory(const Model& model, const Term& word, const Evidence& evidence);

} // namespace loewner
