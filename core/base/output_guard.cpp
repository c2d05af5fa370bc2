#include "core/base/output_guard.h"

#include "core/base/file_id.h"
#include "core/base/input_file.h"
#include "core/base/output_file.h"

#include <map>
#include <mutex>

namespace loewner {
namespace {

struct DeclaredOutput {
    std::string path;
    /// Empty unless the file has also been declared as an input.
    std::string inputPath;

    void requireNoInput() const {
        if (!inputPath.empty()) {
            throw UsageError("Cannot write {}: it would overwrite the input {}.", path, inputPath);
        }
    }
};

/// The declared outputs that exist as regular files. No other output has content to lose.
struct DeclaredOutputs {
    std::mutex mutex;
    std::map<FileId, DeclaredOutput> outputById;

    DeclaredOutput* findOutput(const std::string& path) {
        const std::optional<struct stat> status = getFileStatus(path);
        const auto entry = status ? outputById.find(getFileId(*status)) : outputById.end();
        return entry == outputById.end() ? nullptr : &entry->second;
    }
};

DeclaredOutputs& getDeclaredOutputs() {
    static DeclaredOutputs outputs;
    return outputs;
}

} // namespace

void declareOutputFile(const std::string& path) {
    requireWritablePath(path);
    if (const std::optional<struct stat> status = getFileStatus(path); status && S_ISREG(status->st_mode)) {
        DeclaredOutputs& outputs = getDeclaredOutputs();
        const std::scoped_lock lock(outputs.mutex);
        outputs.outputById.try_emplace(getFileId(*status), DeclaredOutput{.path = path});
    }
}

void declareInputFile(const std::string& path) {
    DeclaredOutputs& outputs = getDeclaredOutputs();
    const std::scoped_lock lock(outputs.mutex);
    if (outputs.outputById.empty()) {
        return;
    }
    if (DeclaredOutput* output = outputs.findOutput(getPathOnDisk(path))) {
        output->inputPath = path;
        output->requireNoInput();
    }
}

void requireNoInputConflict(const std::string& path) {
    DeclaredOutputs& outputs = getDeclaredOutputs();
    const std::scoped_lock lock(outputs.mutex);
    if (const DeclaredOutput* output = outputs.findOutput(path)) {
        output->requireNoInput();
    }
}

} // namespace loewner
