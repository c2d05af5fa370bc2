#include "core/project/project_file.h"
#include "tests/gui_support/window_driver.h"
#include "ui/lessons/lesson_player.h"
#include "ui/lessons/lessons_menu.h"
#include "ui/lessons/step_text.h"
#include "ui/render/qt_text.h"

#include <cmath>

using namespace loewner;

namespace {

/// For each step of each built-in lesson, a substring of its text after placeholder expansion.
std::vector<std::vector<std::string>> getExpectedStepTexts() {
    return {
        {"rank 1, and its one eigenvalue, 25,", "over 3 instances, and it spreads over 3 dimensions",
         "the trace, 136"},
        {"100.5, 35.22 and 0.2542", "dog has 31", "for poodle"},
        {"order says yes", "says no. B − A has the eigenvalue -5.77",
         "Dog below cat: no. Cat below dog: no."},
        {"for dog under pet it is 0.", "balance is 0.891 for dog under pet, and -0.891", "k_E is 0.851"},
        {"has 31", "own path", "It depends: “dog” is a kind of “food” only in"},
        {"order says yes, and k_E is 1.", "% fit inside animal", "oven leaves animal",
         "oven under animal is"},
        {"Each word has a type", "says yes, and under mult yes",
         "under bmult-verb with k = 1. Change the verb instead, and bmult-verb gives k = 0"},
        {"rank 1; its negation has rank 3", "below pet: yes. So non-pet is below non-pug: yes",
         "Yes: “non-mammals run” entails"},
    };
}

double evaluatePlaceholder(const std::string& placeholder) {
    return std::stod(expandStepPlaceholders(*getDefaultModel(), {.text = placeholder}).text);
}

} // namespace

class TestLessons : public QObject {
    Q_OBJECT

private slots:
    void playsEveryBuiltInLesson() {
        WindowDriver driver;
        const std::vector<Project> lessons = loadBuiltInLessons();
        const auto expectedStepTexts = getExpectedStepTexts();
        QCOMPARE(lessons.size(), expectedStepTexts.size());
        driver.triggerAction("Present");
        for (std::size_t lessonIndex = 0; lessonIndex < lessons.size(); ++lessonIndex) {
            driver.triggerAction(toQString(lessons[lessonIndex].title));
            QCOMPARE(lessons[lessonIndex].steps.size(), expectedStepTexts[lessonIndex].size());
            for (const std::string& expectedText : expectedStepTexts[lessonIndex]) {
                const std::string text = driver.getLabelText("lesson text");
                VERIFY_HAS(text, expectedText);
                QVERIFY2(text.find_first_of("{[") == std::string::npos, text.c_str());
                // A view shows this label in place of a result that failed.
                QVERIFY2(!driver.isVisible("message"), text.c_str());
                driver.pressKey(driver.window.get(), Qt::Key_PageDown);
            }
        }
        driver.pressKey(driver.window.get(), Qt::Key_Escape);
        QCOMPARE(driver.context.getThemeService().getTheme().scale, 1.0);
    }

    void satisfiesInequalitiesStatedInLessons() {
        QCOMPARE_LT(evaluatePlaceholder("{entropy: poodle}"), evaluatePlaceholder("{entropy: dog}"));
        QCOMPARE_LT(evaluatePlaceholder("{entropy: dog}"), evaluatePlaceholder("{entropy: animal}"));
        QCOMPARE_GT(evaluatePlaceholder("{random: oven, animal}"), 80.0);
        QCOMPARE_LT(std::abs(evaluatePlaceholder("{fit: oven, animal}")), 0.1);
        QCOMPARE_GT(evaluatePlaceholder("{fit: trout, animal}"), 0.5);
        QCOMPARE_LT(evaluatePlaceholder("{k: poodles run, dogs run; bmult-noun}"), 1.0);
        QCOMPARE_LE(evaluatePlaceholder("{entail: dog, food}"), 0.5);
    }

    void createsPresentsAndExportsDocumentLesson() {
        const TemporaryDirectory directory;
        WindowDriver driver(getPetModel()->getConfig());
        const Navigator& navigator = driver.context.getNavigator();
        for (const char* tabTitle : {"Word", "Compare"}) {
            driver.clickControl(tabTitle);
            driver.triggerAction("Add this view as a step");
            driver.enterText("Formula", "k_E = {k_E: dog, pet}");
        }
        QVERIFY(!driver.isVisible("lesson text"));
        driver.triggerAction("Play my lesson");
        driver.clickControl("Next →");
        driver.clickControl("← Back");
        QVERIFY(navigator.getActiveView() == ViewId::Word);
        driver.clickControl("Close the lesson");
        driver.window->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(driver.window.get()));

        driver.context.getNotifier().postMessage("Hidden during a presentation");
        QVERIFY(driver.isVisible("notification"));
        driver.pressKey(driver.window.get(), Qt::Key_F5);
        QVERIFY(!driver.isVisible("notification"));
        driver.pressKey(driver.window.get(), Qt::Key_Right);
        QVERIFY(navigator.getActiveView() == ViewId::Compare);

        const std::string handoutPath = directory.getPath("handout.pdf");
        driver.window->findChild<LessonsMenu*>()->exportHandout(handoutPath);
        driver.waitUntilIdle();
        const std::string handoutText = runProcess("pdftotext", {handoutPath, "-"}).standardOutput;
        VERIFY_HAS(handoutText, "k_E = 0.851");
        VERIFY_HAS(handoutText, "Matrix of “dog”");
    }

    void followsRemovalOfSteps() {
        Document document;
        document.resetProject({.steps = {{.title = "First"}, {.title = "Second"}}});
        LessonPlayer player(document);
        player.playDocumentLesson();
        player.showStep(1);
        player.advanceStep(1);
        QCOMPARE(player.getCurrentStep()->title, "Second");
        const auto removeLastStep = [](Project& project) { project.steps.pop_back(); };
        document.editProject("Remove", removeLastStep);
        player.advanceStep(-1);
        QCOMPARE(player.getCurrentStep()->title, "First");
        document.editProject("Remove", removeLastStep);
        QVERIFY(!player.isPlaying());
        QVERIFY(!player.getCurrentStep());
    }
};

QTEST_MAIN(TestLessons)
#include "test_lessons.moc"
