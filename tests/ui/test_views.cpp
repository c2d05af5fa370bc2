#include "core/analysis/ranking.h"
#include "tests/gui_support/window_driver.h"
#include "ui/render/chart_canvas.h"
#include "ui/render/drawing_canvas.h"
#include "ui/views/power_slider.h"
#include "ui/widgets/word_field.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QMimeData>
#include <QScreen>
#include <QSignalSpy>
#include <QSlider>
#include <QTabWidget>
#include <QTableWidget>
#include <QToolButton>

#include <thread>

namespace loewner {
namespace {

ElementId createNodeId(const std::string& term) {
    return {ElementKind::Node, term};
}

bool hasElement(const WindowDriver& driver, const QString& figureName, const ElementId& id) {
    return driver.findCanvas<DrawingCanvas>(figureName)->getDrawing().findElement(id) != nullptr;
}

Chart getChart(const WindowDriver& driver, const QString& figureName) {
    return std::get<Chart>(driver.getFigure(figureName).panels.at(0).content);
}

void clickChart(WindowDriver& driver, const QString& figureName, QPointF dataPosition) {
    const auto* canvas = driver.findCanvas<ChartCanvas>(figureName);
    QTest::mouseClick(canvas->childAt(1, 1), Qt::LeftButton, {}, canvas->mapFromData(dataPosition));
    driver.waitUntilIdle();
}

template <typename Parameters, typename Value>
Value getSetting(WindowDriver& driver, ViewId view, Value Parameters::* member) {
    return driver.context.getNavigator().getViewSettings(view).get(member);
}

/// The pet example, with one view active and its settings as a project file stores them.
WorkspaceState createStoredWorkspace(const std::string& viewKey,
                                     const std::map<std::string, std::string>& settings) {
    WorkspaceState workspace{.modelConfig = getPetModel()->getConfig(), .activeView = viewKey};
    for (const auto& [name, text] : settings) {
        workspace.setViewSetting(viewKey, name, text);
    }
    return workspace;
}

int countDifferingPixels(const QImage& first, const QImage& second) {
    constexpr int grayTolerance = 100;
    int count = 0;
    for (int y = 0; y < first.height(); ++y) {
        for (int x = 0; x < first.width(); ++x) {
            count += std::abs(qGray(first.pixel(x, y)) - qGray(second.pixel(x, y))) > grayTolerance ? 1 : 0;
        }
    }
    return count;
}

} // namespace

class TestViews : public QObject {
    Q_OBJECT

private slots:
    void searchCompletesCorrectsAndOpensWord() {
        WindowDriver driver;
        auto* searchField = driver.findWidget<WordField>("Search");
        const QAbstractItemModel* completions = searchField->getCompleter()->model();
        QTest::keyClicks(searchField, "poodl");
        driver.waitUntilIdle();
        QCOMPARE(completions->index(0, 0).data().toString(), "poodle");
        VERIFY_HAS(completions->index(0, 0).data(Qt::UserRole).toString(), "intelligent dog");
        driver.enterText("Search", "anmial");
        VERIFY_HAS(driver.getLabelText("notification"), "Did you mean animal");
        driver.enterText("Search", "Mice");
        QCOMPARE(driver.context.getDocument().getWorkspace().pinnedWords.back().text, "mouse");
        VERIFY_HAS(driver.getFigure("Map").title, "mouse");
        driver.clickControl("Word");
        VERIFY_HAS(driver.getLabelText("summary"), "“mouse” is the sum of");
        driver.clickControl("Overlay pinned words");
        driver.clickControl("Log axis");
        QCOMPARE(driver.getFigure("Spectrum").legend.size(), 2U);
        QVERIFY(getChart(driver, "Spectrum").y.isLogarithmic);
        VERIFY_HAS(driver.getTableText("Eigenvectors"), "mouse");
    }

    void searchAnswersQuestion() {
        WindowDriver driver;
        driver.enterText("Search", "Are whales a kind of fish?");
        VERIFY_HAS(driver.getLabelText("verdict"), "No: “whale” is not a kind of “fish”");
        driver.enterText("Search", "is a whael a fish");
        VERIFY_HAS(driver.getLabelText("notification"), "Unknown word “whael”");
    }

    void publishedValueOpensPairsByError() {
        const TemporaryDirectory dataDirectory;
        dataDirectory.writeFile(
            "wbless.tsv",
            "word1\tword2\tlabel\ndog\tanimal\tTrue\noven\tanimal\tFalse\ncat\tdog\tFalse\npug\tdog\tTrue\n");
        WorkspaceState workspace{.activeView = "evaluate"};
        workspace.setViewSetting("evaluate", "page", "published_tables");
        workspace.setViewSetting("evaluate", "data", dataDirectory.getPath());
        WindowDriver driver(workspace);
        driver.clickRow("Published table", "k_E, WordNet");
        VERIFY_HAS(driver.getLabelText("coverage"), "wbless.tsv: 4 rows read");
        QCOMPARE(formatCell(driver.getTable("Pairs").rows.at(0).at(0)), "oven");
        driver.clickRow("Pairs", "oven");
        VERIFY_HAS(driver.getLabelText("verdict"), "“oven” is not a kind of “animal”");
    }

    void senseCheckBoxesEditTerm() {
        WindowDriver driver;
        driver.clickControl("Word");
        driver.clickControl("Senses");
        const QAbstractItemModelTester tester(driver.findWidget<ResultTableView>("Senses")->model());
        driver.clickRowCheckBox("Senses", "dog.v");
        QCOMPARE(getSetting(driver, ViewId::Word, &WordSettings::word), "dog.n");
        driver.clickRowCheckBox("Senses", "dog.n.01");
        VERIFY_HAS(driver.getLabelText("summary"), "(6 senses)” is the sum of 2");
        driver.pressKey(driver.window.get(), Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(getSetting(driver, ViewId::Word, &WordSettings::word), "dog.n");
    }

    void displaysOnlyLatestRequest() {
        WindowDriver driver;
        driver.clickControl("Compare");
        driver.enterText("B", "animal");
        for (const char* word : {"entity", "person", "artifact", "oven"}) {
            driver.context.getNavigator().editViewSettings("Change A", ViewId::Compare,
                                                           {{&PhraseSettings::premise, word}});
            QCoreApplication::processEvents();
        }
        driver.waitUntilIdle();
        VERIFY_HAS(driver.getLabelText("verdict"), "No: “oven” is not a kind of “animal”");
        VERIFY_HAS(driver.getLabelText("remarks"), "of random words are below");
        VERIFY_HAS(driver.getTableText("Measures"), "| crisp | yes | no |");
        driver.enterText("A", "ovne");
        VERIFY_HAS(driver.getLabelText("message"), "Unknown word “ovne”");
        QVERIFY(!driver.isVisible("verdict"));
    }

    void powerSliderChangesNumbersAndPictureTogether() {
        WindowDriver driver;
        driver.clickControl("Compare");
        driver.enterText("A", "wolf");
        driver.enterText("B", "dog");
        auto* slider = &dynamic_cast<PowerSlider&>(*driver.findWidget<QSlider>("Power"));
        const auto describeMismatchAtPower = [&](int power) {
            driver.waitUntilIdle();

            const ResultTable point = *driver.getFigure("Containment").data;
            const std::string table = driver.getTableText("Measures");
            return describeMismatch(slider->value(), power, 0) +
                   describeMissingSubstring(driver.getFigure("Containment").title,
                                            std::format("P = {}", power)) +
                   describeMissingSubstring(table, std::format("at power {}", power)) +
                   describeMissingSubstring(table, "E | " + formatCell(point.rows.at(0).at(4)));
        };
        QTest::mouseClick(slider, Qt::LeftButton, {}, slider->getStopPosition(3).toPoint());
        VERIFY_NO_FAILURE(describeMismatchAtPower(3), "a click on the slider");
        QCOMPARE(driver.getFigure("Powers").data->rows.size(), 2U * maxTensorPower);
        driver.pressKey(slider, Qt::Key_Right);
        VERIFY_NO_FAILURE(describeMismatchAtPower(4), "a key");
        clickChart(driver, "Powers", getChart(driver, "Powers").series.at(1).points.at(5));
        VERIFY_NO_FAILURE(describeMismatchAtPower(6), "a click on the curve");

        driver.clickControl("Spectrum");
        VERIFY_HAS(driver.getLabelText("message"), "only at power 1, not at power 6");
        driver.pressKey(driver.window.get(), Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(slider->value(), 1);
        QVERIFY(!driver.getTableText("Measures").contains("power"));
    }

    void comparePagesExplainPetExample() {
        WindowDriver driver(getPetModel()->getConfig());
        driver.clickControl("Compare");
        VERIFY_HAS(driver.getLabelText("eigenvector"), "-5.766 points along: collie");
        driver.clickControl("Ellipses");
        driver.pressKey(driver.findWidget<FigureView>("Ellipses")->parentWidget()->findChild<QSlider*>(),
                        Qt::Key_PageDown);
        VERIFY_HAS(driver.getFigure("Ellipses").legend.at(0).text, "0.81 × dog");
        driver.clickControl("Heat maps");
        QCOMPARE(driver.getFigure("Heat maps").panels.size(), 4U);
        driver.clickControl("Attribution");
        driver.clickRowCheckBox("Violating instances", "collie");
        VERIFY_HAS(driver.getTableText("Measures"), "| crisp | yes | no |");
        driver.clickRowCheckBox("Violating instances", "collie");
        VERIFY_HAS(driver.getLabelText("verdict"), "Unknown");
    }

    void compareShowsSensesOfAnswer() {
        WindowDriver driver;
        driver.clickControl("Compare");
        driver.enterText("A", "love");
        driver.enterText("B", "emotion");
        VERIFY_HAS(driver.getLabelText("hierarchy"), "love → emotion");
        VERIFY_HAS(driver.getLabelText("operators"), "A ⊑ B holds");
        VERIFY_HAS(driver.getTableText("Measures"), "| crisp | yes | no |");
        QCOMPARE(driver.getFigure("Difference").spec.arguments.at(0), "love.n.01");
        driver.clickControl("All senses");
        VERIFY_HAS(driver.getLabelText("verdict"), "Yes");
        VERIFY_HAS(driver.getLabelText("operators"), "A ⊑ B fails");
        QCOMPARE(driver.getFigure("Difference").spec.arguments.at(0), "love");
    }

    void clickingNegativeEigenvalueSelectsEigenvector() {
        WindowDriver driver;
        driver.clickControl("Compare");
        const std::string lowestEigenvalueText = driver.getLabelText("eigenvector");
        const Chart chart = getChart(driver, "Difference");
        const auto& negativeBars = chart.series.at(1).points;
        clickChart(driver, "Difference", negativeBars.at(negativeBars.size() - 20));
        VERIFY_HAS(driver.getLabelText("eigenvector"), "points along");
        QVERIFY(driver.getLabelText("eigenvector") != lowestEigenvalueText);
    }

    void mapExpandsRecentersAndNavigatesBack() {
        WindowDriver driver;
        QVERIFY(!hasElement(driver, "Map", createNodeId("terrier.n")));
        driver.clickElement("Map", {ElementKind::ExpansionToggle, "hunting_dog.n"});
        QVERIFY(hasElement(driver, "Map", createNodeId("terrier.n")));
        driver.clickElement("Map", createNodeId("hunting_dog.n"));
        auto* canvas = driver.findCanvas<DrawingCanvas>("Map");
        driver.pressKey(canvas, Qt::Key_Space);
        QVERIFY(!hasElement(driver, "Map", createNodeId("terrier.n")));
        driver.pressKey(canvas, Qt::Key_Down);
        QVERIFY(canvas->getSelectedId() == createNodeId("working_dog.n"));
        const ElementId placeholderId{ElementKind::CollapsedChildren, "dog.n.01"};
        driver.clickElement("Map", placeholderId);
        QVERIFY(!hasElement(driver, "Map", placeholderId));
        driver.doubleClickElement("Map", createNodeId("canine.n.02"));
        QCOMPARE(driver.getFigure("Map").title, "Around “canine”");
        driver.clickControl("←");
        QCOMPARE(driver.getFigure("Map").title, "Around “dog”");
        driver.enterText("Colour by a target word", "carnivore");
        const Element* wolf = canvas->getDrawing().findElement(createNodeId("wolf.n.01"));
        QVERIFY(wolf);
        VERIFY_HAS(wolf->tooltip, "entail = 1.00");
        driver.clickElement("Map", {ElementKind::Link, "poodle.n", "dog.n.01"});
        QCOMPARE(driver.getLabelText("verdict"), "Yes: “poodle” is a kind of “dog (n1)”.");
    }

    void scrolledMapMatchesFullRepaint() {
        WindowDriver driver;
        auto* canvas = driver.findCanvas<DrawingCanvas>("Map");
        QTRY_VERIFY(!canvas->isAnimating());
        driver.pressKey(canvas, Qt::Key_Plus);
        const QPoint origin = canvas->mapFromDrawing({});
        QTest::mousePress(canvas, Qt::LeftButton, {}, {300, 300});
        for (int step = 1; step <= 5; ++step) {
            QTest::mouseMove(canvas, {300 + 30 * step, 300 - 17 * step});
            driver.waitUntilIdle();
        }
        QCOMPARE(canvas->mapFromDrawing({}) - origin, QPoint(150, -85));
        const auto grabCanvas = [&] {
            const QRect area(canvas->mapTo(driver.window.get(), QPoint()), canvas->size());
            return driver.window->screen()->grabWindow(driver.window->winId()).copy(area).toImage();
        };
        const QImage scrolledImage = grabCanvas();
        QVERIFY(!scrolledImage.isNull());
        canvas->repaint();
        const QImage repaintedImage = grabCanvas();
        QTest::mouseRelease(canvas, Qt::LeftButton);
        QCOMPARE(countDifferingPixels(scrolledImage, repaintedImage), 0);
    }

    void hierarchyPagesAndRankingNavigate() {
        WindowDriver driver;
        driver.clickControl("Overview");
        driver.clickElement("Overview", createNodeId("organism.n.01"));
        QCOMPARE(getSetting(driver, ViewId::Hierarchy, &WordSettings::word), "organism.n.01");
        driver.enterText("Word", "canine");
        driver.enterText("Word", "canine.n.02");
        driver.clickControl("Order");
        QVERIFY(hasElement(driver, "Hasse diagram", {ElementKind::Link, "wolf.n.01", "canine.n.02"}));
        clickChart(driver, "All pairs", {1, 2});
        QCOMPARE(getSetting(driver, ViewId::Compare, &PhraseSettings::premise), "dog.n.01");
        QCOMPARE(getSetting(driver, ViewId::Compare, &PhraseSettings::conclusion), "canine.n.02");
        driver.clickControl("Hierarchy");
        driver.clickControl("Disagreements");
        VERIFY_HAS(driver.getTableText("Disagreements"), "not listed, but fits");
        driver.clickControl("Rank");
        driver.clickRow("Ranking", "dog");
        VERIFY_HAS(driver.getLabelText("verdict"), "Yes: “dog”");
    }

    void suggestedLinksAreAcceptedRejectedAndUndone() {
        const TemporaryDirectory directory;
        const std::string taxonomyPath =
            directory.writeFile("food.csv", "cheese,food\nbread,food\nbrie,cheese\nbagel,bread\n");
        WindowDriver driver(ModelConfig{.inputPaths = {{getTaxonomyFormat(), taxonomyPath}}});
        const auto countCheeses = [&] {
            return driver.context.getModelLoader().getModel()->findInstances({{{"cheese"}}}).instances.size();
        };
        driver.clickControl("Rank");
        driver.clickControl("Missing links");
        driver.enterText("New term", "yak cheese");
        QCOMPARE(driver.getLabelText("Selected link"), "Is “yak cheese” a kind of “cheese”?");
        VERIFY_HAS(driver.getLabelText("Link evidence"), "The head of its name is “cheese”.");
        driver.clickControl("Accept");
        QCOMPARE(countCheeses(), 3);
        driver.clickControl("Reject");
        VERIFY_HAS(driver.getTableText("Suggested links"), "accepted");
        VERIFY_HAS(driver.getTableText("Suggested links"), "rejected");

        const std::string table = driver.getTableText("Suggested links");
        driver.context.getDocument().saveProject(directory.getPath("links.loewner"));
        driver.triggerAction("Undo");
        driver.triggerAction("Undo");
        QCOMPARE(countCheeses(), 2);
        QVERIFY(!driver.getTableText("Suggested links").contains("ed "));
        driver.context.getDocument().saveProject(directory.getPath("undone.loewner"));
        driver.openProject(directory.getPath("links.loewner"));
        QCOMPARE(driver.getTableText("Suggested links"), table);
        QCOMPARE(countCheeses(), 3);
    }

    void evaluateProvesSentencePairsAndOpensWrongProofFirst() {
        const TemporaryDirectory directory;
        WorkspaceState workspace{.activeView = "evaluate"};
        workspace.setViewSetting("evaluate", "task", "nli");
        workspace.setViewSetting("evaluate", "file",
                                 directory.writeFile("nli.csv", "premise,hypothesis,label\n"
                                                                "all dogs bark,all poodles bark,entailment\n"
                                                                "no dogs bark,no poodles bark,neutral\n"));
        WindowDriver driver(workspace);
        QCOMPARE(formatCell(driver.getTable("Results").rows.at(0).at(1)), "0.5");
        VERIFY_HAS(driver.getLabelText("coverage"), "2 pairs parsed");
        QVERIFY(!driver.isVisible("Plot"));
        QCOMPARE(formatCell(driver.getTable("Pairs").rows.at(0).at(2)), "no dogs bark");
        driver.clickRow("Pairs", "neutral");
        QCOMPARE(driver.findWidget<QLineEdit>("B")->text(), "no poodles bark");
    }

    void evaluateUsesPracticeSetAndOpensLargestError() {
        WindowDriver driver;
        driver.clickControl("Evaluate");
        VERIFY_HAS(driver.getLabelText("coverage"), "generated from WordNet");
        VERIFY_HAS(driver.getTableText("Results"), "fit, random vectors");
        QCOMPARE(driver.getFigure("Plot").legend.size(), 5U);
        driver.selectItem("Plot", "Scores by relation");
        QCOMPARE(driver.getFigure("Plot").legend.size(), 4U);
        const std::string firstPremise = formatCell(driver.getTable("Pairs").rows.at(0).at(0));
        driver.clickRow("Pairs", firstPremise);
        QCOMPARE(driver.findWidget<QLineEdit>("A")->text().toStdString(), firstPremise);
        driver.clickControl("Evaluate");
        driver.clickControl("Published tables");
        VERIFY_HAS(driver.getLabelText("notes"), "Missing: bless.tsv");
    }

    void viewsReleaseReplacedModel() {
        WindowDriver driver(getPetModel()->getConfig());
        const std::weak_ptr<const Model> replacedModel = driver.context.getModelLoader().getModel();
        for (const char* tabTitle : {"Word", "Compare", "Sentences", "Rank", "Evaluate", "Published tables",
                                     "Inline model", "Hierarchy"}) {
            driver.clickControl(tabTitle);
        }
        driver.clickControl("Unit vectors");
        QVERIFY(replacedModel.expired());
    }

    void inlineModelEditsUpdateOtherViews() {
        WindowDriver driver(getPetModel()->getConfig());
        driver.clickControl("Inline model");
        auto* table = driver.findWidget<QTableWidget>("Inline model");
        table->item(5, 5)->setText("pug, goldfish, tabby, collie");
        table->item(1, 1)->setText("three");
        driver.waitUntilIdle();
        VERIFY_HAS(driver.getLabelText("notification"), "“three” is not a number");
        QCOMPARE(table->item(1, 1)->text(), "3");
        auto* canvas = driver.findCanvas<ChartCanvas>("Vectors");
        const QPoint targetPosition = canvas->mapFromData({1, 2});
        QTest::mousePress(canvas->childAt(1, 1), Qt::LeftButton, {}, canvas->mapFromData({3, 4}));
        QTest::mouseMove(canvas->childAt(1, 1), targetPosition);
        QTest::mouseRelease(canvas->childAt(1, 1), Qt::LeftButton, {}, targetPosition);
        driver.waitUntilIdle();
        VERIFY_NEAR(table->item(1, 1)->text().toDouble(), 1, 0.11);
        driver.clickControl("Compare");
        VERIFY_HAS(driver.getTableText("Measures"), "| crisp | yes | no |");
    }

    /// The keys are those of release 0.1, in tab order.
    void storedPageKeysSelectPages() {
        const std::map<std::string, std::vector<std::string>> pageKeysByView{
            {"hierarchy", {"map", "overview", "order", "disagreements"}},
            {"word", {"eigenvectors", "senses", "instances", "left_out"}},
            {"compare", {"spectrum", "power", "blame", "ellipses", "heat_maps"}},
            {"sentences", {"proof", "diagrams", "operators", "all_rules"}},
            {"evaluate", {"test_set", "published_tables"}},
        };
        WindowDriver driver(getPetModel()->getConfig());
        for (const auto& [viewKey, pageKeys] : pageKeysByView) {
            for (int index = 0; index < std::ssize(pageKeys); ++index) {
                driver.context.getDocument().resetProject(
                    {.workspace = createStoredWorkspace(viewKey, {{"page", pageKeys[index]}})});
                driver.waitUntilIdle();
                QCOMPARE(driver.findWidget<QTabWidget>(toQString(viewKey + " page"))->currentIndex(), index);
            }
        }
    }

    /// The names and values are those of release 0.1.
    void storedSettingsSelectControls() {
        WindowDriver driver(createStoredWorkspace(
            "rank", {{"above", "true"}, {"new", "true"}, {"measure", "k_BA"}, {"top", "200"}}));
        const auto getItemText = [&](const QString& name) {
            return driver.findWidget<QComboBox>(name)->currentText();
        };
        const auto openWorkspace = [&](const WorkspaceState& workspace) {
            driver.context.getDocument().resetProject({.workspace = workspace});
            driver.waitUntilIdle();
        };
        QCOMPARE(getItemText("Direction"), "What is above");
        QCOMPARE(getItemText("Measure"), "k_BA");
        QCOMPARE(getItemText(toQString(getDescriptor(&RankOptions::maxResultCount).label)), "Top 200");
        QVERIFY(driver.findWidget<QCheckBox>("Only unlisted")->isChecked());

        openWorkspace(
            createStoredWorkspace("hierarchy", {{"page", "order"}, {"of", "shelf"}, {"scale", "trace"}}));
        QCOMPARE(getItemText("Words"), "Pinned words");
        QCOMPARE(getItemText("Measure"), "k_E");
        QCOMPARE(getItemText("Scaling of all views"), "trace");

        openWorkspace(createStoredWorkspace("evaluate", {}));
        QCOMPARE(driver.findWidget<QComboBox>("Task")->currentData().toString(), "pairs");
        QVERIFY(!driver.isVisible("Negation"));
        openWorkspace(
            createStoredWorkspace("evaluate", {{"task", "sv"}, {"negate", "verb"}, {"plot", "relations"}}));
        QCOMPARE(getItemText("Negation"), "Verb negated");
        QCOMPARE(driver.window->findChild<QComboBox*>("Plot")->currentText(), "Scores by relation");
    }

    void invalidStoredSettingFailsOnlyInJob() {
        WindowDriver driver(createStoredWorkspace("rank", {{"measure", "k_X"}}));
        VERIFY_HAS(driver.getLabelText("message"), "Unknown measure “k_X”");
        QVERIFY(!driver.isVisible("Ranking"));
        driver.selectItem("Measure", "k_E");
        QVERIFY(!driver.getTable("Ranking").rows.empty());
    }

    void recomputesOnlyForOwnDependencies() {
        WindowDriver driver(createStoredWorkspace("rank", {}));
        Navigator& navigator = driver.context.getNavigator();
        const QSignalSpy busySpy(&driver.context.getJobRunner(), &JobRunner::busyChanged);
        navigator.editViewSettings("Change A", ViewId::Compare, {{&PhraseSettings::premise, "pug"}});
        navigator.editViewSettings("Change Rule", ViewId::Rank,
                                   {{&CompositionOptions::rule, getRule("add")}});
        QCOMPARE(busySpy.count(), 0);
        navigator.editViewSettings("Change Direction", ViewId::Rank, {{&RankOptions::searchesAbove, true}});
        QCOMPARE(busySpy.count(), 1);
    }

    void cancelledViewOffersRetry() {
        WindowDriver driver(createStoredWorkspace("rank", {}));
        driver.context.getNavigator().editViewSettings("Change Word", ViewId::Rank,
                                                       {{&WordSettings::word, "pet"}});
        driver.context.getJobRunner().cancelAll();
        driver.waitUntilIdle();
        QVERIFY(!driver.isVisible("Ranking"));
        driver.clickControl("Try again");
        VERIFY_HAS(driver.getTableText("Ranking"), "goldfish");
    }

    void driverRejectsUnknownNamesAndTimesOut() {
        WindowDriver driver(getPetModel()->getConfig());
        QVERIFY(driver.isVisible("Map"));
        QVERIFY(!driver.isVisible("Ranking"));
        QVERIFY_THROWS_EXCEPTION(Error, driver.isVisible("Rankign"));
        QVERIFY_THROWS_EXCEPTION(Error, driver.selectItem("Scaling of all views", "tarce"));

        LatestJobHandle endlessJob(driver.context.getJobRunner());
        endlessJob.startJob([](const JobContext& job) {
            while (!job.stopToken.stop_requested()) {
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
            }
        });
        VERIFY_HAS(captureErrorMessage([&] { driver.waitUntilIdle(std::chrono::milliseconds(50)); }),
                   "timeout of 50 ms");
    }
};

} // namespace loewner

QTEST_MAIN(loewner::TestViews)
#include "test_views.moc"
