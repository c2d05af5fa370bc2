#pragma once

// The words of a matrix that has only numbers are in a second file, such as the Embedding Projector's
// metadata.tsv.

#include "core/base/task_context.h"

#include <optional>
#include <string>
#include <vector>

namespace loewner {

/// The first file in the same directory or archive whose name marks it as the word list of `matrixPath`.
std::optional<std::string> findWordListPath(const std::string& matrixPath, const TaskContext& context);

/// Reads one word for each line, or the word column of a table. A header is recognized by the extra line. Any
/// other number of lines than `rowCount` is an Error.
std::vector<std::string> readWordList(const std::string& path, std::size_t rowCount,
                                      const TaskContext& context);

} // namespace loewner
