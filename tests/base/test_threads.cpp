// The thread pool, and every kind of parallel work in the core running concurrently on one model.
// `./run sanitize` runs this under ThreadSanitizer.

#include "core/analysis/attribution.h"
#include "core/analysis/comparison.h"
#include "core/analysis/ranking.h"
#include "core/base/cache.h"
#include "core/base/lazy.h"
#include "core/base/thread_pool.h"
#include "core/evaluation/practice_dataset.h"
#include "core/hierarchy/induced_order.h"
#include "core/hierarchy/subgraph.h"
#include "core/report/comparison_report.h"
#include "core/report/evaluation_report.h"
#include "core/report/ranking_report.h"
#include "tests/support/test_support.h"

#include <algorithm>
#include <atomic>
#include <ctime>
#include <format>
#include <future>
#include <latch>
#include <thread>

// Qt Test joins its watchdog thread, and oneTBB recycles its own memory, through synchronization that
// ThreadSanitizer cannot see. called_from_lib does not hide races in the tasks that oneTBB runs.
// NOLINTNEXTLINE(readability-identifier-naming,bugprone-reserved-identifier)
extern "C" const char* __tsan_default_suppressions() {
    return "race:QWaitCondition::~QWaitCondition\nrace:QTest::qRun\ncalled_from_lib:libtbb.so";
}

namespace loewner {
namespace {

constexpr std::chrono::seconds jobTimeout(120);

/// Returns its result serialized as text, so that runs can be compared.
using Workload = std::string (*)(const Model&, const PhraseComparison&, const TaskContext&);

std::string formatRanking(const Model& model, std::string_view word, const RankOptions& options,
                          const TaskContext& context) {
    return formatTableAsText(
        buildRankTable(rankWords(model, parseTerm(model, word), options, context), *options.measure));
}

constexpr auto workloads = std::to_array<Workload>({
    [](const Model&, const PhraseComparison& comparison, const TaskContext&) {
        return formatTableAsText(buildMeasureTable(comparePhrases(comparison)));
    },
    [](const Model&, const PhraseComparison& comparison, const TaskContext& context) {
        return formatAttribution(attributeViolations(comparison, context).at(0));
    },
    [](const Model& model, const PhraseComparison&, const TaskContext& context) {
        return formatRanking(model, "w9", {.searchesAbove = true, .measure = getMeasure("k_BA")}, context);
    },
    [](const Model& model, const PhraseComparison&, const TaskContext& context) {
        return formatRanking(model, "w2", {.excludesListed = true}, context);
    },
    [](const Model& model, const PhraseComparison&, const TaskContext& context) {
        const std::array measures{getMeasure("k_E"), getMeasure("fit")};
        return formatTableAsText(buildEvaluationTable(
            evaluateSystem(model, generatePracticeDataset(model, 40, 1), {}, measures, 1, context)));
    },
    [](const Model& model, const PhraseComparison&, const TaskContext& context) {
        HierarchySubgraph subgraph = buildSubgraph(model, parseTerm(model, "w3"), {.target = "w0"}, context);
        computeNodeMetrics(model, subgraph, context);
        return formatNumber(subgraph.nodes[0].spectrum.at(0)) + formatNumber(subgraph.links.at(0).typicality);
    },
    [](const Model& model, const PhraseComparison& comparison, const TaskContext& context) {
        const std::vector words{comparison.getPremise().getTerm(), comparison.getConclusion().getTerm(),
                                parseTerm(model, "w7")};
        return std::format("{::.8f}", computeOrderMatrix(model, words, {}, context).scores.values);
    },
});

/// Runs each workload on its own thread, starting from an empty disk cache. If `cancelsFirstRun`, the
/// workloads are cancelled at the fifth progress report and then run again.
std::vector<std::string> runWorkloadsConcurrently(const ModelConfig& config, bool cancelsFirstRun) {
    clearCache();
    const ModelPtr model = loadModel(config);
    const PhraseComparison comparison = parseComparison(*model, "w1", "w2");
    std::stop_source stopSource;
    std::atomic<int> reportCount = 0;
    const TaskContext cancellingContext{stopSource.get_token(), [&](std::string_view, double) {
                                            if (++reportCount == 5) {
                                                stopSource.request_stop();
                                            }
                                        }};

    // No workload may rely on the cache to keep a word alive.
    const std::jthread evictionThread([&](const std::stop_token& stopToken) {
        std::vector<Term> terms(200);
        for (std::size_t index = 0; index < terms.size(); ++index) {
            terms[index] = parseTerm(*model, std::format("w{}", index));
        }
        while (!stopToken.stop_requested()) {
            std::ranges::for_each(terms, [&](const Term& term) { model->evictWord(term); });
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
    });
    std::vector<std::string> results(workloads.size());
    std::vector<std::jthread> threads;
    threads.reserve(workloads.size());
    for (std::size_t index = 0; index < workloads.size(); ++index) {
        threads.emplace_back([&, index] {
            try {
                results[index] =
                    workloads[index](*model, comparison, cancelsFirstRun ? cancellingContext : TaskContext());
            } catch (const CancelledError&) {
                results[index] = workloads[index](*model, comparison, {});
            }
        });
    }
    threads.clear();
    return results;
}

/// 0 + 1 + … + (count − 1). Each iteration writes its own element, without synchronization.
std::size_t sumIndicesInParallel(std::size_t count) {
    std::vector<std::size_t> values(count);
    parallelFor(count, [&](std::size_t index) { values[index] += index; });
    return std::ranges::fold_left(values, 0UZ, std::plus());
}

std::future<std::size_t> startBackgroundJob(std::function<std::size_t()> compute) {
    std::packaged_task<std::size_t()> task(std::move(compute));
    std::future<std::size_t> result = task.get_future();
    runInBackground(std::move(task));
    return result;
}

} // namespace

class TestThreads : public QObject {
    Q_OBJECT

    TemporaryDirectory temporaryDirectory_;

private slots:
    void initTestCase() {
        setXdgDirectories(temporaryDirectory_);
        // Without TZ, glibc reloads the time zone for every date, under a lock that the sanitizer cannot see.
        qputenv("TZ", "UTC");
        tzset();
    }

    void init() { qputenv("LOEWNER_THREADS", "6"); }

    void parallelForNests() {
        std::vector<std::size_t> sums(40);
        parallelFor(sums.size(), [&](std::size_t index) { sums[index] += sumIndicesInParallel(100); });
        QCOMPARE(sums, std::vector<std::size_t>(40, 4950));
    }

    void parallelForRethrowsAfterRunningIterationsEnd() {
        std::atomic<int> runningCount = 0;
        std::atomic<int> incompleteLoopCount = 0;
        const auto runIteration = [&](std::size_t outerIndex) {
            // The exception crosses two loops, and must not cancel the nested loops of other iterations.
            parallelFor(4, [&](std::size_t innerIndex) {
                if (outerIndex == 20 && innerIndex == 2) {
                    throw Error("Iteration {}.{} failed.", outerIndex, innerIndex);
                }
                ++runningCount;
                incompleteLoopCount += sumIndicesInParallel(1000) == 499'500 ? 0 : 1;
                --runningCount;
            });
        };
        QCOMPARE(captureErrorMessage([&] { parallelFor(200, runIteration); }), "Iteration 20.2 failed.");
        QCOMPARE(runningCount.load(), 0);
        QCOMPARE(incompleteLoopCount.load(), 0);
        QCOMPARE(sumIndicesInParallel(100), 4950U);
    }

    void parallelForRunsInsideBackgroundJobs() {
        // More jobs than can run at once.
        std::vector<std::future<std::size_t>> sums(20);
        std::ranges::generate(sums,
                              [] { return startBackgroundJob([] { return sumIndicesInParallel(1000); }); });
        for (std::future<std::size_t>& sum : sums) {
            QVERIFY(sum.wait_for(jobTimeout) == std::future_status::ready);
            QCOMPARE(sum.get(), 499'500U);
        }
    }

    /// The thread that holds the Lazy's mutex would deadlock if it stole an iteration of the outer loop.
    void parallelForInsideJobUsesSecondThread() {
        qputenv("LOEWNER_THREADS", "2");
        std::future<std::size_t> overlapCount = startBackgroundJob([] {
            // Lets the other workers go to sleep.
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
            std::array<std::promise<void>, 2> startSignals;
            const std::array starts{startSignals[0].get_future(), startSignals[1].get_future()};
            std::atomic<std::size_t> count = 0;
            parallelFor(2, [&](std::size_t index) {
                startSignals[index].set_value();
                count += starts[1 - index].wait_for(jobTimeout / 4) == std::future_status::ready ? 1 : 0;
            });
            return count.load();
        });
        QCOMPARE(overlapCount.get(), 2U);
    }

    void parallelForRunsInsideLazy() {
        for (int trial = 0; trial < 50; ++trial) {
            std::future<std::size_t> total = startBackgroundJob([] {
                const Lazy<std::size_t> sum;
                std::size_t computeCount = 0;
                std::atomic<std::size_t> sumOfReads = 0;
                parallelFor(16, [&](std::size_t) {
                    sumOfReads += sum.get([&] { return ++computeCount * sumIndicesInParallel(1000); });
                });
                return sumOfReads.load();
            });
            QVERIFY(total.wait_for(jobTimeout) == std::future_status::ready);
            QCOMPARE(total.get(), 16 * 499'500U);
        }
    }

    void parallelForPassesStopTokenToWorkers() {
        const std::stop_source stopSource;
        const CancellationScope cancellationScope(stopSource.get_token());
        std::latch bothStarted(2);
        std::atomic<int> matchCount = 0;
        parallelFor(2, [&](std::size_t) {
            bothStarted.arrive_and_wait();
            matchCount += getCurrentStopToken() == stopSource.get_token() ? 1 : 0;
        });
        QCOMPARE(matchCount.load(), 2);
    }

    void waitForLazyValueIsCancellable() {
        const Lazy<int> lazy;
        std::latch started(1);
        std::latch released(1);
        std::jthread computingThread([&] {
            lazy.get([&] {
                started.count_down();
                released.wait();
                return 1;
            });
        });
        started.wait();
        const auto releaseThread = qScopeGuard([&] { released.count_down(); });
        std::stop_source stopSource;
        const CancellationScope cancellationScope(stopSource.get_token());
        stopSource.request_stop();
        QVERIFY_THROWS_EXCEPTION(CancelledError, lazy.get([] { return 2; }));
    }

    void abandonedCallDoesNotDelayCancellation() {
        std::stop_source stopSource;
        const CancellationScope cancellationScope(stopSource.get_token());
        // The call ends only when the promise is destroyed.
        std::promise<void> release;
        QVERIFY_THROWS_EXCEPTION(CancelledError,
                                 runAbandonably([stopSource, released = release.get_future()] mutable {
                                     stopSource.request_stop();
                                     released.wait();
                                 }));
    }

    void concurrentResultsMatchSingleThreadedResults() {
        const ModelConfig config = createRandomTreeConfig(temporaryDirectory_, 4000, 24);
        qputenv("LOEWNER_THREADS", "1");
        const ModelPtr model = loadModel(config);
        std::vector<std::string> expected;
        std::ranges::transform(workloads, std::back_inserter(expected), [&](Workload workload) {
            return workload(*model, parseComparison(*model, "w1", "w2"), {});
        });

        qputenv("LOEWNER_THREADS", "6");
        for (const bool cancelsFirstRun : {false, true, false, true}) {
            QCOMPARE(runWorkloadsConcurrently(config, cancelsFirstRun), expected);
        }
    }

    void computedVectorsDoNotDependOnThreadCount() {
        const std::string wordnetPath = writeWordNetSubset(temporaryDirectory_, 3000);
        const auto computeChecksums = [&](const char* threadCount) {
            qputenv("LOEWNER_THREADS", threadCount);
            clearCache();
            std::vector<std::uint64_t> checksums;
            for (const std::optional<int> seed : {std::optional<int>(), std::optional(1)}) {
                const ModelPtr model =
                    loadModel({.inputPaths = {{getWordNetFormat(), wordnetPath}}, .randomSeed = seed});
                checksums.push_back(model->getEmbeddings().getChecksum());
            }
            return checksums;
        };
        const std::vector<std::uint64_t> expected = computeChecksums("1");
        QCOMPARE(computeChecksums("4"), expected);
    }
};

} // namespace loewner

QTEST_GUILESS_MAIN(loewner::TestThreads)
#include "test_threads.moc"
