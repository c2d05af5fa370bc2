// Usage: loewner_benchmark [SEED] [SECTION…]. The defaults are a random seed and all sections.

#include "tools/benchmark/benchmark.h"

#include "core/base/registry.h"
#include "core/formats/table_format.h"

#include <QApplication>
#include <QElapsedTimer>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <print>

namespace loewner {
namespace {

struct Section {
    std::string_view name;
    void (*run)(BenchmarkContext&);
};

constexpr auto sections = std::to_array<Section>({{"compare", benchmarkCompare},
                                                  {"commands", benchmarkOtherCommands},
                                                  {"words", benchmarkWordDatasets},
                                                  {"sentences", benchmarkSentenceDatasets},
                                                  {"nli", benchmarkInference},
                                                  {"powers", benchmarkPowers},
                                                  {"rank", benchmarkRank},
                                                  {"vectors", benchmarkVectorFiles},
                                                  {"members", benchmarkMembers},
                                                  {"corpus", benchmarkCorpus},
                                                  {"suggest", benchmarkSuggestions},
                                                  {"window", benchmarkWindow},
                                                  {"memory", benchmarkMemory}});

std::string formatDuration(double seconds) {
    return seconds < 1 ? std::format("{:.0f} ms", 1000 * seconds) : std::format("{:.2f} s", seconds);
}

} // namespace

double measureSeconds(const std::function<void()>& action) {
    QElapsedTimer timer;
    timer.start();
    action();
    return static_cast<double>(timer.nsecsElapsed()) / 1e9;
}

std::string BenchmarkContext::drawWord(WordSize size) {
    const Model& model = *getDefaultModel();
    if (size == WordSize::Largest) {
        return random.drawElement(
            std::array{"entity", "person", "change.v", "artifact", "organism", "abstraction", "act"});
    }
    for (;;) {
        const std::string lemma(
            model.getLexicon().getLemma(random.drawIndex(model.getLexicon().getLemmaCount())));
        const std::size_t instanceCount = model.findInstances({{{lemma}}}).instances.size();
        const bool isAlphabetic = lemma.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
        if (isAlphabetic && (size == WordSize::Small ? instanceCount > 0 && instanceCount < 20
                                                     : instanceCount >= 50 && instanceCount < 2000)) {
            return lemma;
        }
    }
}

void BenchmarkContext::addResult(const std::string& caseName, std::vector<double> seconds,
                                 const std::string& target, const std::string& ratio,
                                 std::optional<double> peakMb) {
    std::ranges::sort(seconds);
    const std::string median = formatDuration(seconds[seconds.size() / 2]);
    results.rows.push_back({caseName, median, formatDuration(seconds[seconds.size() * 95 / 100]),
                            formatDuration(seconds.back()), ratio, target,
                            peakMb.transform([](double value) { return std::round(value); })});
    std::println(stderr, "{}: {} {}", caseName, median, ratio);
}

} // namespace loewner

int main(int argc, char** argv) {
    using namespace loewner;
    try {
        std::vector<std::string> sectionNames(argv + 1, argv + argc);
        const std::optional<std::uint32_t> seedArgument =
            sectionNames.empty() ? std::nullopt : parseNumber<std::uint32_t>(sectionNames[0]);
        sectionNames.erase(sectionNames.begin(), sectionNames.begin() + (seedArgument ? 1 : 0));
        const std::uint32_t seed = seedArgument.value_or(std::random_device()() % 100'000);
        BenchmarkContext benchmark{Random(seed)};
        setXdgDirectories(benchmark.directory);
        const QApplication application(argc, argv);
        benchmark.addResult("first use: WordNet and the definition vectors",
                            {measureSeconds([] { runLoewner({"spectrum", "dog"}); })}, "8 s");
        for (const std::string& name : sectionNames.empty() ? getEntryNames(sections) : sectionNames) {
            findEntryByName(sections, name, "section").run(benchmark);
        }
        benchmark.results.notes = {
            std::format("Seed {}. {} results differ from the baseline's.", seed, benchmark.mismatchCount)};
        std::print("{}", formatTableAsMarkdown(benchmark.results));
        return benchmark.mismatchCount == 0 ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
