// Times whole processes against the NumPy baseline, on the same vectors. Without the baseline there are no
// ratios.

#include "core/algebra/operator.h"
#include "core/base/error.h"
#include "core/formats/corpus_counts.h"
#include "core/formats/hearst_patterns.h"
#include "core/semantics/rules.h"
#include "tools/benchmark/benchmark.h"

#include <QRegularExpression>

#include <algorithm>
#include <filesystem>

namespace loewner {
namespace {

using Arguments = std::vector<std::string>;

/// Accumulates the times of several runs.
struct ProcessTimings {
    std::vector<double> seconds;
    double peakMb = 0;
    /// The output of the last run.
    QJsonObject output;
    /// The baseline's own report of its time without input and output.
    double computeSeconds = 0;

    /// GNU time reports the peak memory.
    ProcessTimings& timeProgram(const std::string& program, Arguments arguments) {
        arguments.insert(arguments.begin(), {"-f", "peak %M", program});
        ProcessResult result;
        seconds.push_back(measureSeconds([&] { result = runProcess("/usr/bin/time", arguments); }));
        if (result.exitStatus != 0) {
            throw Error("{} exited with status {}: {}", program, result.exitStatus, result.standardError);
        }
        const auto parseStatistic = [&](const char* name) {
            return QRegularExpression(name + QString(" ([0-9.]+)"))
                .match(QString::fromStdString(result.standardError))
                .captured(1)
                .toDouble();
        };
        peakMb = std::max(peakMb, parseStatistic("peak") / 1024);
        computeSeconds = parseStatistic("compute");
        output = result.parseJson();
        return *this;
    }

    ProcessTimings& timeLoewner(Arguments arguments) {
        arguments.emplace_back("--json");
        return timeProgram(getProgramPath(), arguments);
    }

    double computeMedian() const {
        std::vector<double> sortedSeconds = seconds;
        std::ranges::sort(sortedSeconds);
        return sortedSeconds[sortedSeconds.size() / 2];
    }
};

std::string getOrWriteVectorFile(const BenchmarkContext& benchmark) {
    std::string path = benchmark.directory.getPath("vectors.txt");
    if (!std::filesystem::exists(path)) {
        runLoewner({"vectors", "-o", path});
    }
    return path;
}

std::optional<ProcessTimings> timeBaseline(const BenchmarkContext& benchmark, Arguments arguments) {
    const std::string baselinePath = getReferencePath("baseline/baseline.py");
    if (baselinePath.empty()) {
        return std::nullopt;
    }
    arguments.insert(arguments.end(), {"--vectors", getOrWriteVectorFile(benchmark)});
    return ProcessTimings().timeProgram(baselinePath, arguments);
}

void countMismatch(BenchmarkContext& benchmark, const QJsonValue& actual, const QJsonValue& expected,
                   double tolerance) {
    // QVariant converts a Boolean score to 0 or 1.
    if (!describeMismatch(actual.toVariant().toDouble(), expected.toVariant().toDouble(), tolerance)
             .isEmpty()) {
        ++benchmark.mismatchCount;
    }
}

void benchmarkEvaluation(BenchmarkContext& benchmark, const std::string& caseName,
                         const std::string& dataFile, Arguments arguments, double tolerance,
                         const std::string& target) {
    const std::string path = getReferencePath("data/" + dataFile);
    if (path.empty()) {
        return;
    }
    arguments.insert(arguments.begin() + 2, path);
    const ProcessTimings timings =
        ProcessTimings().timeLoewner(arguments).timeLoewner(arguments).timeLoewner(arguments);
    const ProcessTimings baseline = timeBaseline(benchmark, arguments).value();
    countMismatch(benchmark, timings.output["value"], baseline.output["value"], tolerance);
    benchmark.addResult(caseName, timings.seconds, target,
                        std::format("{:.1f}×, {:.1f}× its computation",
                                    baseline.computeMedian() / timings.computeMedian(),
                                    baseline.computeSeconds / timings.computeMedian()),
                        timings.peakMb);
}

} // namespace

void benchmarkCompare(BenchmarkContext& benchmark) {
    for (std::size_t sizeIndex = 0; sizeIndex < wordSizeNames.size(); ++sizeIndex) {
        ProcessTimings timings;
        Arguments arguments;
        for (int iteration = 0; iteration < 10; ++iteration) {
            const WordSize size = getWordSize(sizeIndex);
            arguments = {"compare", benchmark.drawWord(size), benchmark.drawWord(size)};
            timings.timeLoewner(arguments);
        }
        std::string ratio;
        if (const std::optional<ProcessTimings> baseline = timeBaseline(benchmark, arguments)) {
            const QJsonObject actual = timings.output.value("forward").toObject();
            const QJsonObject expected = baseline->output["forward"].toObject();
            for (const QString& measure : expected.keys()) {
                countMismatch(benchmark, actual[measure], expected[measure], 1e-6);
            }
            ratio = std::format("{:.0f}×", baseline->computeMedian() / timings.computeMedian());
        }
        benchmark.addResult(std::format("compare, {} words", wordSizeNames[sizeIndex]), timings.seconds,
                            "50×", ratio, timings.peakMb);
    }
}

void benchmarkOtherCommands(BenchmarkContext& benchmark) {
    const auto timeCommand = [&](const std::string& caseName,
                                 const std::function<Arguments(const std::string&)>& buildArguments) {
        ProcessTimings timings;
        for (std::size_t iteration = 0; iteration < 9; ++iteration) {
            timings.timeLoewner(buildArguments(benchmark.drawWord(getWordSize(iteration))));
        }
        benchmark.addResult(caseName, timings.seconds, "", "", timings.peakMb);
    };
    timeCommand("spectrum", [](const std::string& word) { return Arguments{"spectrum", word}; });
    timeCommand("operator", [&](const std::string& word) {
        return Arguments{"operator", word, "-o", benchmark.directory.getPath("a.npy")};
    });
    for (const std::string kind : {"spectrum", "hierarchy"}) {
        timeCommand("export " + kind, [&](const std::string& word) {
            return Arguments{"export", kind, word, "-o", benchmark.directory.getPath("a.pdf")};
        });
    }
    timeCommand("score, 100 pairs by every measure", [&](const std::string& word) {
        std::string pairs = "a,b\n";
        for (std::size_t rowIndex = 0; rowIndex < 100; ++rowIndex) {
            pairs += std::format("{},{}\n", benchmark.drawWord(getWordSize(rowIndex % 2)), word);
        }
        return Arguments{"score", benchmark.directory.writeFile("pairs.csv", pairs)};
    });
}

void benchmarkWordDatasets(BenchmarkContext& benchmark) {
    for (const std::string task : {"wbless", "bibless", "hyperlex"}) {
        benchmarkEvaluation(benchmark, "evaluate " + task,
                            std::format("hypernymy/{}{}.tsv", task, task == "hyperlex" ? "_rnd" : ""),
                            {"evaluate", task, "--measure", "k_E"}, 0.005, "20×, 10×");
    }
}

void benchmarkSentenceDatasets(BenchmarkContext& benchmark) {
    for (const RulePtr& rule : getRules()) {
        benchmarkEvaluation(benchmark, "evaluate svo, " + rule->name, "phrases/svo.txt",
                            {"evaluate", "svo", "--compose", rule->name}, 1e-3, "10×, 4×");
    }
}

void benchmarkInference(BenchmarkContext& benchmark) {
    for (const std::string name : {"med", "monli", "sick"}) {
        const std::string path = getReferencePath(std::format("data/sentences/{}.tsv", name));
        if (path.empty()) {
            continue;
        }
        const ProcessTimings timings = ProcessTimings().timeLoewner({"evaluate", "nli", path});
        benchmark.addResult(
            "evaluate nli, " + name, timings.seconds, "200 pairs/s",
            std::format("{:.0f} pairs/s", timings.output["scored"].toDouble() / timings.computeMedian()),
            timings.peakMb);
    }
}

void benchmarkRank(BenchmarkContext& benchmark) {
    // The baseline is one dense eigensolve for each noun, extrapolated from a sample.
    constexpr int sampledSolveCount = 50;
    constexpr double nounCount = 117'798;
    const WordOperatorHandle animal = getDefaultModel()->getWordOperator({{{"animal"}}});
    const Matrix matrix = animal->getOperator()->toMatrix();
    const double sampleSeconds = measureSeconds([&] {
        for (int iteration = 0; iteration < sampledSolveCount; ++iteration) {
            computeSymmetricEigenvalues(matrix);
        }
    });
    const double bruteForceSeconds = nounCount / sampledSolveCount * sampleSeconds;
    benchmark.addResult("first ranking: indexing every word",
                        ProcessTimings().timeLoewner({"rank", "dog", "--above"}).seconds, "");
    for (const std::string measure : {"entail", "fit", "k_E", "k_BA"}) {
        ProcessTimings timings;
        for (std::size_t iteration = 0; iteration < 12; ++iteration) {
            Arguments arguments{
                "rank", benchmark.drawWord(getWordSize(iteration)), "--top", "50", "--measure", measure};
            if (iteration % 2 == 1) {
                arguments.emplace_back("--above");
            }
            if (iteration % 4 >= 2) {
                arguments.emplace_back("--new");
            }
            timings.timeLoewner(arguments);
        }
        benchmark.addResult("rank by " + measure, timings.seconds, measure.starts_with('k') ? "50×" : "500×",
                            std::format("{:.0f}×, at worst {:.0f}×",
                                        bruteForceSeconds / timings.computeMedian(),
                                        bruteForceSeconds / std::ranges::max(timings.seconds)),
                            timings.peakMb);
    }
}

void benchmarkVectorFiles(BenchmarkContext& benchmark) {
    const std::string taxonomyPath = benchmark.directory.writeFile("taxonomy", "dog,animal\n");
    const auto timeUncachedRead = [&](const std::string& path) {
        ProcessTimings timings;
        for (int iteration = 0; iteration < 3; ++iteration) {
            // A new modification time invalidates the cache entry.
            std::filesystem::last_write_time(path, std::filesystem::file_time_type::clock::now());
            timings.timeLoewner({"spectrum", "dog", "--vectors", path, "--taxonomy", taxonomyPath});
        }
        return timings;
    };
    const std::string textPath = getOrWriteVectorFile(benchmark);
    const ProcessTimings textTimings = timeUncachedRead(textPath);
    std::string ratio;
    if (const std::string baselinePath = getReferencePath("baseline/baseline.py"); !baselinePath.empty()) {
        const std::string script =
            "import runpy, sys; runpy.run_path(sys.argv[1])['read_vectors'](sys.argv[2])";
        const double baselineSeconds =
            ProcessTimings()
                .timeProgram("/usr/bin/python3", {"-c", script, baselinePath, textPath})
                .computeMedian();
        ratio = std::format("{:.1f}×", baselineSeconds / textTimings.computeMedian());
    }
    benchmark.addResult("first read of 147,000 × 300 as text", textTimings.seconds, "4×", ratio,
                        textTimings.peakMb);
    if (const std::string glovePath = getReferencePath("data/vectors/glove.6B.50d.txt.gz");
        !glovePath.empty()) {
        const ProcessTimings timings =
            timeUncachedRead(benchmark.directory.writeFile("glove.gz", readFileContent(glovePath)));
        const double gzipSeconds = ProcessTimings().timeProgram("gzip", {"-t", glovePath}).computeMedian();
        benchmark.addResult("first read of GloVe 50d, gzipped", timings.seconds, "about 1×",
                            std::format("{:.2f}× the time of gzip -t", timings.computeMedian() / gzipSeconds),
                            timings.peakMb);
    }
}

void benchmarkCorpus(BenchmarkContext& benchmark) {
    const std::string corpusPath = getReferencePath("data/corpus/state-of-the-union.txt.gz");
    if (corpusPath.empty()) {
        return;
    }
    const Lexicon& dictionary = getDefaultModel()->getDictionary();
    for (const int copyCount : {1, 10}) {
        const std::string directoryName = std::format("corpus{}", copyCount);
        for (int copy = 0; copy < copyCount; ++copy) {
            benchmark.directory.writeFile(std::format("{}/{}.gz", directoryName, copy),
                                          readFileContent(corpusPath));
        }
        const std::string path = benchmark.directory.getPath(directoryName);
        std::size_t wordCount = 0;
        const auto addRate = [&](const std::string& stage, const std::string& target, const auto& run) {
            CorpusReader reader(path);
            const double seconds = measureSeconds([&] { run(reader); });
            benchmark.addResult(
                std::format("corpus of {}: {}", formatCount(wordCount, "word"), stage), {seconds}, target,
                std::format("{:.1f} million words/s", static_cast<double>(wordCount) / seconds / 1e6));
        };
        addRate("counting", "2 million words/s", [&](CorpusReader& reader) {
            wordCount = countCooccurrences(reader, dictionary, {}).wordCount;
        });
        addRate("Hearst pairs", "",
                [&](CorpusReader& reader) { extractHearstPairs(reader, dictionary, {}); });
        const ProcessTimings timings = ProcessTimings().timeLoewner({"spectrum", "nation", "--corpus", path});
        benchmark.addResult(std::format("corpus of {}: first use", formatCount(wordCount, "word")),
                            timings.seconds, "", "", timings.peakMb);
    }
}

void benchmarkSuggestions(BenchmarkContext& benchmark) {
    for (const std::string name : {"food.taxo", "physh.ttl.gz"}) {
        if (const std::string path = getReferencePath("data/hierarchies/" + name); !path.empty()) {
            const ProcessTimings timings = ProcessTimings().timeLoewner({"suggest", "--taxonomy", path});
            benchmark.addResult("suggest on " + name + ", first use", timings.seconds, "", "",
                                timings.peakMb);
        }
    }
}

} // namespace loewner
