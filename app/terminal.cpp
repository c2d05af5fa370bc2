#include "app/terminal.h"

#include "core/base/error.h"

#include <QJsonDocument>

#include <chrono>
#include <cstdio>
#include <mutex>
#include <print>

namespace loewner {

TaskContext createTerminalContext() {
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::seconds printInterval{2};
    struct ProgressState {
        std::mutex mutex;
        Clock::time_point lastPrintTime = Clock::now();
    };
    return {
        .onProgress = [state = std::make_shared<ProgressState>()](std::string_view stage, double fraction) {
            const std::scoped_lock lock(state->mutex);
            if (Clock::now() - state->lastPrintTime > printInterval) {
                state->lastPrintTime = Clock::now();
                printDiagnostic(std::format("{}: {:.0f}%", stage, 100 * fraction));
            }
        }};
}

void printOutput(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw Error("Cannot write to standard output: {}.", std::generic_category().message(errno));
    }
}

void printJson(const QJsonObject& object) {
    printOutput(QJsonDocument(object).toJson(QJsonDocument::Compact).toStdString() + "\n");
}

void printDiagnostic(std::string_view line) {
    std::println(stderr, "{}", line);
}

} // namespace loewner
