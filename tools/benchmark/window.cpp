// Times the real window on the offscreen platform, which paints in software as it does on a screen.

#include "core/analysis/ranking.h"
#include "core/base/text.h"
#include "core/evaluation/evaluation_plan.h"
#include "core/hierarchy/subgraph.h"
#include "tests/gui_support/window_driver.h"
#include "tools/benchmark/benchmark.h"
#include "ui/render/drawing_canvas.h"
#include "ui/render/figure_format.h"

#include <QElapsedTimer>
#include <QLabel>
#include <QLineEdit>

#include <algorithm>
#include <format>

namespace loewner {
namespace {

/// Records the intervals between returns of the GUI thread to its event loop.
class EventLoopMonitor : public QObject {
public:
    EventLoopMonitor() {
        tickTimer_.callOnTimeout(
            [this] { intervals.push_back(static_cast<double>(elapsedTimer_.restart()) / 1000); });
        tickTimer_.setTimerType(Qt::PreciseTimer);
        tickTimer_.start(2);
        elapsedTimer_.start();
    }

    /// In seconds.
    std::vector<double> intervals{0};

private:
    QTimer tickTimer_;
    QElapsedTimer elapsedTimer_;
};

void editSettings(WindowDriver& driver, ViewId view, const SettingChanges& changes) {
    driver.context.getNavigator().editViewSettings("Benchmark", view, changes);
}

void showViewAndWait(WindowDriver& driver, ViewId view) {
    driver.context.getNavigator().showView(view);
    driver.waitUntilIdle();
}

/// From a change of settings until the label has text and the window is painted.
double measureResponseTime(WindowDriver& driver, ViewId view, const SettingChanges& changes,
                           const QString& labelName) {
    auto* label = driver.findWidget<QLabel>(labelName);
    label->clear();
    const double seconds = measureSeconds([&] {
        editSettings(driver, view, changes);
        while (label->text().isEmpty() && !driver.context.getJobRunner().isIdle()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
    });
    driver.waitUntilIdle();
    return seconds;
}

/// The longest block of the GUI thread, from the start of `action` until its results are painted.
double measureLongestBlock(WindowDriver& driver, const std::function<void()>& action) {
    const EventLoopMonitor monitor;
    action();
    driver.waitUntilIdle();
    QTest::qWait(150);
    return std::ranges::max(monitor.intervals);
}

void benchmarkLaunch(BenchmarkContext& benchmark) {
    const double windowSeconds = measureSeconds([] {
        WindowContext context;
        context.getThemeService().setTheme({});
        MainWindow window(context);
        window.openInitialProject({});
        window.show();
        while (!window.findChild<FigureView*>("Map")->hasFigure()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        window.repaint();
    });
    const double processSeconds = measureSeconds([] { runLoewner({"--version"}); });
    benchmark.addResult("launch to a drawn map", {windowSeconds + processSeconds}, "500 ms");
}

void benchmarkInteraction(BenchmarkContext& benchmark, WindowDriver& driver) {
    const EventLoopMonitor monitor;
    std::vector<double> keystrokeSeconds;
    std::array<std::vector<double>, wordSizeNames.size()> wordSeconds;
    std::array<std::vector<double>, wordSizeNames.size()> pairSeconds;
    for (std::size_t iteration = 0; iteration < 180; ++iteration) {
        const WordSize size = getWordSize(iteration);
        auto* searchField = driver.findWidget<QLineEdit>("Search");
        searchField->clear();
        const std::string word = benchmark.drawWord(size);
        for (const char letter : word.substr(0, 3)) {
            keystrokeSeconds.push_back(measureSeconds([&] {
                QTest::keyClick(searchField, letter);
                driver.waitUntilIdle();
            }));
        }
        searchField->clear();
        driver.pressKey(searchField, Qt::Key_Return);
        showViewAndWait(driver, ViewId::Word);
        wordSeconds[std::to_underlying(size)].push_back(
            measureResponseTime(driver, ViewId::Word, {{&WordSettings::word, word}}, "summary"));
        showViewAndWait(driver, ViewId::Compare);
        const SettingChanges pair{{&PhraseSettings::premise, benchmark.drawWord(size)},
                                  {&PhraseSettings::conclusion, benchmark.drawWord(size)}};
        pairSeconds[std::to_underlying(size)].push_back(
            measureResponseTime(driver, ViewId::Compare, pair, "verdict"));
    }
    benchmark.addResult("a keystroke to its completions", keystrokeSeconds, "16 ms");
    for (std::size_t sizeIndex = 0; sizeIndex < wordSizeNames.size(); ++sizeIndex) {
        const std::string sizeName = wordSizeNames[sizeIndex];
        benchmark.addResult("selecting a word, " + sizeName, wordSeconds[sizeIndex], "16, 50, 300 ms");
        benchmark.addResult("selecting a pair, " + sizeName, pairSeconds[sizeIndex], "16, 50, 300 ms");
    }
    showViewAndWait(driver, ViewId::Sentences);
    std::vector<double> sentenceSeconds;
    for (const std::string subject :
         {"poodles", "wolves", "mammals", "people", "teachers", "birds", "entities"}) {
        sentenceSeconds.push_back(measureResponseTime(
            driver, ViewId::Sentences, {{&PhraseSettings::premise, subject + " chase cats"}}, "verdict"));
    }
    benchmark.addResult("changing a word of a sentence", sentenceSeconds, "16, 50, 300 ms");
    benchmark.addResult("blocks of the GUI thread while typing and selecting", monitor.intervals,
                        "worst 50 ms");
}

/// Jobs that take longer than a frame, from the change until the complete result is shown.
void benchmarkLongJobs(BenchmarkContext& benchmark, WindowDriver& driver) {
    const EventLoopMonitor monitor;
    const auto measureJob = [&](ViewId view, const SettingChanges& changes) {
        return measureSeconds([&] {
            editSettings(driver, view, changes);
            showViewAndWait(driver, view);
        });
    };
    for (const auto& [view, caseName] :
         {std::pair(ViewId::Hierarchy, "a map with all its metrics"), {ViewId::Rank, "a ranking"}}) {
        std::vector<double> seconds(9);
        for (std::size_t iteration = 0; iteration < seconds.size(); ++iteration) {
            seconds[iteration] =
                measureJob(view, {{&WordSettings::word, benchmark.drawWord(getWordSize(iteration))},
                                  {&RankOptions::maxResultCount, 50}});
        }
        benchmark.addResult(caseName, seconds, "");
    }
    if (const std::string path = getReferencePath("data/hypernymy/wbless.tsv"); !path.empty()) {
        const SettingChanges changes{{&TestSetOptions::protocol, getProtocol("wbless")},
                                     {&DatasetOptions::path, path},
                                     {getDescriptor(&EvaluationOptions::measures), "k_E"}};
        benchmark.addResult("wbless with both controls", {measureJob(ViewId::Evaluate, changes)}, "");
    }
    benchmark.addResult("blocks of the GUI thread during long jobs", monitor.intervals, "worst 50 ms");
}

void benchmarkCancellation(BenchmarkContext& benchmark, WindowDriver& driver) {
    const MeasurePtr slowMeasure = getMeasure("representativeness");
    std::vector<double> seconds;
    for (const ViewId view : {ViewId::Evaluate, ViewId::Rank, ViewId::Hierarchy}) {
        editSettings(driver, ViewId::Rank,
                     {{&RankOptions::measure, slowMeasure}, {&WordSettings::word, "person"}});
        editSettings(driver, ViewId::Evaluate,
                     {{getDescriptor(&EvaluationOptions::measures), slowMeasure->name}});
        driver.context.getNavigator().showView(view);
        QTest::qWait(150);
        seconds.push_back(measureSeconds([&] {
            driver.context.getJobRunner().cancelAll();
            driver.waitUntilIdle();
        }));
    }
    benchmark.addResult("cancelling a job", seconds, "200 ms");
}

void benchmarkPanning(BenchmarkContext& benchmark, WindowDriver& driver) {
    driver.context.getNavigator().showView(ViewId::Hierarchy);
    editSettings(driver, ViewId::Hierarchy,
                 {{&WordSettings::word, "person.n.01+city.n.01+bird_genus.n+mammal_genus.n+fish_genus.n"},
                  {getDescriptor(&SubgraphOptions::expansions),
                   "person.n.01=500 city.n.01=700 bird_genus.n=400 mammal_genus.n=400 fish_genus.n=400"}});
    driver.waitUntilIdle();
    auto* canvas = qobject_cast<DrawingCanvas*>(driver.findWidget<FigureView>("Map")->getCanvas());
    const std::string nodeCount =
        formatInteger(std::ranges::count(canvas->getDrawing().elements, true, &Element::isSelectable));
    const auto measureFrames = [](int frameCount, const std::function<void(int frameIndex)>& sendInput) {
        std::vector<double> seconds(frameCount);
        for (int frameIndex = 0; frameIndex < frameCount; ++frameIndex) {
            seconds[frameIndex] = measureSeconds([&] {
                sendInput(frameIndex);
                QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
            });
        }
        return seconds;
    };
    const auto pan = [&](int frameIndex) {
        QTest::mouseMove(canvas, {305 + 5 * frameIndex, 202 + 2 * frameIndex});
    };
    const auto zoom = [&](int frameIndex) {
        QTest::keyClick(canvas, frameIndex % 2 == 0 ? Qt::Key_Plus : Qt::Key_Minus);
    };
    for (const char* zoomLevel : {"at reading size", "all in view"}) {
        QTest::qWait(400);
        QTest::mousePress(canvas, Qt::LeftButton, {}, {300, 200});
        benchmark.addResult(std::format("a frame of panning {} nodes, {}", nodeCount, zoomLevel),
                            measureFrames(40, pan), "16 ms");
        QTest::mouseRelease(canvas, Qt::LeftButton);
        benchmark.addResult(std::format("a frame of zooming {} nodes, {}", nodeCount, zoomLevel),
                            measureFrames(10, zoom), "");
        canvas->resetView();
    }
}

void benchmarkExports(BenchmarkContext& benchmark, WindowDriver& driver) {
    ExportService& exportService = driver.context.getExportService();
    const auto measureExports = [&](const char* figureName) {
        const std::array figures{driver.getFigure(figureName)};
        std::vector<double> seconds;
        for (const std::string suffix : {"pdf", "svg", "png"}) {
            const std::string path = benchmark.directory.getPath("figure." + suffix);
            seconds.push_back(measureLongestBlock(driver, [&] {
                exportService.exportFile(path, [&] { return renderFile(figures, {}, path); });
            }));
        }
        seconds.push_back(
            measureLongestBlock(driver, [&] { exportService.requestFigureExport(figures[0]); }));
        driver.clickControl("Close");
        benchmark.addResult(std::format("longest block by an export or its preview: {}", figureName), seconds,
                            "worst 50 ms");
    };
    measureExports("Map");
    showViewAndWait(driver, ViewId::Compare);
    for (const auto& [pageTitle, figureName] :
         {std::pair("Spectrum", "Difference"), {"Heat maps", "Heat maps"}}) {
        editSettings(driver, ViewId::Compare,
                     {{&PhraseSettings::premise, benchmark.drawWord(WordSize::Medium)},
                      {&PhraseSettings::conclusion, benchmark.drawWord(WordSize::Largest)}});
        driver.waitUntilIdle();
        driver.clickControl(pageTitle);
        measureExports(figureName);
    }
}

void benchmarkThemes(BenchmarkContext& benchmark, WindowDriver& driver) {
    std::vector<double> seconds;
    for (const Theme& theme : {Theme{.isDark = true}, {.isDark = true, .scale = 1.3}, {.isDark = true}, {}}) {
        seconds.push_back(
            measureLongestBlock(driver, [&] { driver.context.getThemeService().setTheme(theme); }));
    }
    benchmark.addResult("longest block by a change of theme or of font size", seconds, "worst 50 ms");
}

} // namespace

void benchmarkWindow(BenchmarkContext& benchmark) {
    benchmarkLaunch(benchmark);
    WindowDriver driver;
    benchmarkInteraction(benchmark, driver);
    benchmarkLongJobs(benchmark, driver);
    benchmarkCancellation(benchmark, driver);
    benchmarkPanning(benchmark, driver);
    benchmarkExports(benchmark, driver);
    benchmarkThemes(benchmark, driver);
}

} // namespace loewner
