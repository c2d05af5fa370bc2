// Checks that the heap stops growing once the word cache is full.

#include "core/analysis/profile.h"
#include "tools/benchmark/benchmark.h"

namespace loewner {

void benchmarkMemory(BenchmarkContext& benchmark) {
    const ModelPtr model = loadModel({});
    for (const char* batchName : {"5,000 words", "5,000 more"}) {
        std::vector<double> seconds;
        for (std::size_t iteration = 0; iteration < 5000; ++iteration) {
            const WordSize size = iteration % 50 == 0  ? WordSize::Largest
                                  : iteration % 5 == 0 ? WordSize::Medium
                                                       : WordSize::Small;
            const Term term = parseTerm(*model, benchmark.drawWord(size));
            seconds.push_back(measureSeconds([&] {
                findLeadingEigenvectors(*model, buildProfile(*model, Phrase::fromTerm(term), {}), 1);
                const WordOperatorHandle word = model->getWordOperator(term);
                word->getWhitenedOperator();
            }));
        }
        benchmark.addResult(std::format("visiting {} (heap in use)", batchName), seconds, "500 MB", "",
                            static_cast<double>(getHeapUsage().value_or(0)) / (1 << 20));
    }
}

} // namespace loewner
