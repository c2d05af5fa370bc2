// Times the order scores of two words at a tensor power, in both directions, with the model loaded.

#include "core/analysis/phrase_comparison.h"
#include "tools/benchmark/benchmark.h"

#include <format>
#include <set>

namespace loewner {

void benchmarkPowers(BenchmarkContext& benchmark) {
    constexpr std::size_t pairCountPerSize = 30;
    const Model& model = *getDefaultModel();
    // The model caches the scores, so no pair is timed twice at one power.
    std::set<std::pair<std::set<std::string>, int>> timedPairs;
    for (std::size_t sizeIndex = 0; sizeIndex < wordSizeNames.size(); ++sizeIndex) {
        std::vector<double> seconds;
        while (seconds.size() < pairCountPerSize) {
            const std::string a = benchmark.drawWord(getWordSize(seconds.size() % (sizeIndex + 1)));
            const std::string b = benchmark.drawWord(getWordSize(sizeIndex));
            const int power = 2 + static_cast<int>(benchmark.random.drawIndex(maxTensorPower - 1));
            if (a != b && timedPairs.insert({{a, b}, power}).second) {
                seconds.push_back(measureSeconds([&] {
                    const PhraseComparison comparison = parseComparison(model, a, b, {.power = power});
                    for (const Direction direction : bothDirections) {
                        comparison.getOrderScores(direction);
                    }
                }));
            }
        }
        benchmark.addResult(std::format("a pair at powers 2 to 8: {} words", wordSizeNames[sizeIndex]),
                            seconds, getWordSize(sizeIndex) == WordSize::Largest ? "300 ms" : "50 ms");
    }
}

} // namespace loewner
