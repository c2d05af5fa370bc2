#include "core/semantics/composition_options.h"
#include "tests/gui_support/window_driver.h"

#include <QDropEvent>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QToolButton>

using namespace loewner;

namespace {

void enterPhrases(WindowDriver& driver, const QString& premise, const QString& conclusion) {
    driver.clickControl("Sentences");
    driver.enterText("Premise", premise);
    driver.enterText("Conclusion", conclusion);
}

/// The button `name` of the conclusion's chip `index`, counted among the chips that have such a button.
QToolButton* findChipButton(const WindowDriver& driver, const char* name, int index) {
    QList<QToolButton*> buttons = driver.findWidget("Conclusion chips")->findChildren<QToolButton*>(name);
    buttons.removeIf([](const QToolButton* button) { return !button->isVisible(); });
    return buttons.at(index);
}

QString getConclusionText(const WindowDriver& driver) {
    return driver.findWidget<QLineEdit>("Conclusion")->text();
}

/// Every label of the figure's drawing, each followed by "|".
std::string joinDrawingLabels(const Figure& figure) {
    std::string text;
    for (const Element& element : std::get<Drawing>(figure.panels[0].content).elements) {
        for (const Label& label : element.labels) {
            text += label.text + "|";
        }
    }
    return text;
}

} // namespace

class TestSentences : public QObject {
    Q_OBJECT

private slots:
    void proofShowsPolaritiesAndOpensReplacements() {
        WindowDriver driver;
        enterPhrases(driver, "all dogs bark loudly", "all poodles bark");
        VERIFY_HAS(driver.getLabelText("verdict"), "Yes");
        const Figure figure = driver.getFigure("Proof");
        VERIFY_HAS(joinDrawingLabels(figure), "all|dogs|↓|bark|↑|");
        VERIFY_HAS(joinDrawingLabels(figure), "⊒ ");
        VERIFY_HAS(joinDrawingLabels(figure), "drop|");

        const std::vector<Element>& elements = std::get<Drawing>(figure.panels[0].content).elements;
        const auto replacement = std::ranges::find_if(elements, &Element::isSelectable);
        QVERIFY(replacement != elements.end());
        driver.clickElement("Proof", replacement->id);
        QCOMPARE(driver.context.getNavigator().getActiveView(), ViewId::Compare);
        VERIFY_HAS(driver.getLabelText("verdict"), "Yes: “poodle” is a kind of “dog”");
    }

    void contradictionOpposesItsDeterminers() {
        WindowDriver driver;
        enterPhrases(driver, "no dogs bark", "some poodles bark");
        VERIFY_HAS(joinDrawingLabels(driver.getFigure("Proof")), "⊥|");
    }

    void opensUnderRestrictAndListsMembers() {
        WindowDriver driver;
        enterPhrases(driver, "venomous animals", "animals");
        QCOMPARE(driver.context.getNavigator()
                     .getViewSettings(ViewId::Sentences)
                     .get(&CompositionOptions::rule)
                     ->name,
                 "restrict");
        VERIFY_HAS(driver.getTableText("Members"), "snake");
    }

    void chipsPreviewAndEditThePhrase() {
        WindowDriver driver;
        enterPhrases(driver, "a poodle barks", "a poodle barks");
        QCOMPARE(findChipButton(driver, "general", 0)->property("effect"), "entailed");
        QCOMPARE(findChipButton(driver, "specific", 0)->property("effect"), "unproved");
        driver.pressKey(findChipButton(driver, "word", 0), Qt::Key_Up);
        QCOMPARE(getConclusionText(driver), "a dog barks");

        QTest::mouseClick(findChipButton(driver, "function_word", 0), Qt::LeftButton);
        const auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        const QList<QAction*> actions = menu->actions();
        (*std::ranges::find(actions, "all", &QAction::text))->trigger();
        driver.waitUntilIdle();
        QCOMPARE(getConclusionText(driver), "all dogs bark");
        QCOMPARE(findChipButton(driver, "general", 0)->property("effect"), "unproved");

        QTest::mouseClick(findChipButton(driver, "word", 0), Qt::LeftButton);
        driver.enterText("Modifier", "that chase cats");
        QCOMPARE(getConclusionText(driver), "all dogs that chase cats bark");
        driver.pressKey(findChipButton(driver, "word", 3), Qt::Key_N);
        QCOMPARE(getConclusionText(driver), "all dogs that chase cats do not bark");
        driver.pressKey(findChipButton(driver, "word", 1), Qt::Key_Delete);
        QCOMPARE(getConclusionText(driver), "all dogs do not bark");
    }

    void droppedWordReplacesChip() {
        WindowDriver driver;
        enterPhrases(driver, "poodles sprint", "poodles run");
        QWidget* chipRow = driver.findWidget("Conclusion chips");
        QMimeData mimeData;
        mimeData.setText("plant");
        QDragEnterEvent enterEvent({20, 10}, Qt::CopyAction, &mimeData, Qt::LeftButton, {});
        QDropEvent dropEvent({20, 10}, Qt::CopyAction, &mimeData, Qt::LeftButton, {});
        QApplication::sendEvent(chipRow, &enterEvent);
        QApplication::sendEvent(chipRow, &dropEvent);
        driver.waitUntilIdle();
        QCOMPARE(getConclusionText(driver), "plants run");
    }

    void parseErrorKeepsTheLastResult() {
        WindowDriver driver;
        enterPhrases(driver, "all dogs bark", "all poodles bark");
        driver.enterText("Conclusion", "all poodles the of bark");
        VERIFY_HAS(driver.getLabelText("parse_error"), "B: ");
        QVERIFY(!driver.findWidget("Proof")->isEnabled());
        VERIFY_HAS(joinDrawingLabels(driver.getFigure("Proof")), "poodles");
        driver.enterText("Conclusion", "all pugs bark");
        QVERIFY(!driver.isVisible("parse_error"));
        QVERIFY(driver.findWidget("Proof")->isEnabled());
    }

    void commutativeRuleReportsIgnoredWordOrder() {
        WindowDriver driver;
        enterPhrases(driver, "dogs chase cats", "cats chase dogs");
        driver.selectItem("Rule", "mult");
        VERIFY_HAS(driver.getLabelText("remarks"), "ignores word order");
        driver.selectItem("Rule", "restrict");
        QVERIFY(!driver.isVisible("remarks"));
    }

    void pagesSelectStepAndRule() {
        WindowDriver driver;
        driver.clickControl("Sentences");
        driver.clickControl("Diagrams");
        VERIFY_HAS(joinDrawingLabels(driver.getFigure("Premise diagram")), "R(v, n)");
        driver.selectItem("Rule", "kmult-verb");
        VERIFY_HAS(joinDrawingLabels(driver.getFigure("Premise diagram")), "K(v, n)");
        VERIFY_HAS(driver.getLabelText("formula"), "K(K(chase");
        driver.clickElement("Premise diagram", {.kind = ElementKind::DiagramCup, .index = 3});
        QVERIFY(driver.getLabelText("formula").starts_with("K(chase"));
        driver.clickElement("Conclusion diagram", {.kind = ElementKind::DiagramWord, .index = 2});
        QVERIFY(driver.getLabelText("formula").starts_with("mammal"));
        VERIFY_HAS(driver.getLabelText("members"), "Instances of “mammal”");
        driver.clickControl("All rules");
        driver.clickRow("Rules", "add");
        driver.selectItem("Scaling", "max-eig");
        VERIFY_HAS(driver.getLabelText("scaling"), "does not preserve the order");
        driver.clickControl("Operators");
        QCOMPARE(driver.getFigure("Spectra").spec.parameters.get(&CompositionOptions::rule)->name, "add");
    }
};

QTEST_MAIN(TestSentences)
#include "test_sentences.moc"
