#pragma once

#include "core/base/random.h"
#include "core/formats/result_table.h"
#include "tests/support/test_support.h"

#include <functional>

namespace loewner {

/// Small words have under 20 instances, and medium words 50 to 2,000.
enum class WordSize { Small, Medium, Largest };

inline constexpr std::array wordSizeNames{"small", "medium", "largest"};

/// Cycles through the sizes.
constexpr WordSize getWordSize(std::size_t iteration) {
    return static_cast<WordSize>(iteration % wordSizeNames.size());
}

/// The state that the sections of the benchmark share.
struct BenchmarkContext {
    Random random;
    TemporaryDirectory directory;
    ResultTable results{{"case", "median", "95th", "worst", "against the baseline", "target", "peak MB"}};
    /// The number of results that differ from the baseline's.
    int mismatchCount = 0;

    std::string drawWord(WordSize size);
    void addResult(const std::string& caseName, std::vector<double> seconds, const std::string& target,
                   const std::string& ratio = "", std::optional<double> peakMb = std::nullopt);
};

double measureSeconds(const std::function<void()>& action);

void benchmarkCompare(BenchmarkContext& benchmark);
void benchmarkOtherCommands(BenchmarkContext& benchmark);
void benchmarkWordDatasets(BenchmarkContext& benchmark);
void benchmarkSentenceDatasets(BenchmarkContext& benchmark);
void benchmarkInference(BenchmarkContext& benchmark);
void benchmarkPowers(BenchmarkContext& benchmark);
void benchmarkRank(BenchmarkContext& benchmark);
void benchmarkVectorFiles(BenchmarkContext& benchmark);
void benchmarkMembers(BenchmarkContext& benchmark);
void benchmarkCorpus(BenchmarkContext& benchmark);
void benchmarkSuggestions(BenchmarkContext& benchmark);
void benchmarkWindow(BenchmarkContext& benchmark);
void benchmarkMemory(BenchmarkContext& benchmark);

} // namespace loewner
