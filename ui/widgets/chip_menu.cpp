#include "ui/widgets/chip_menu.h"

#include "core/hierarchy/neighbors.h"
#include "core/semantics/rules.h"
#include "core/syntax/parser.h"
#include "core/syntax/phrase_editing.h"
#include "ui/render/qt_text.h"
#include "ui/widgets/widget_factory.h"

#include <QLineEdit>
#include <QMenu>
#include <QWidgetAction>

#include <format>

namespace loewner {
namespace {

/// One or two from each class of monotonicity. The empty one leaves a bare plural.
constexpr std::array offeredDeterminers{"",      "some",         "a",   "at least three", "all",
                                        "every", "no",           "few", "at most three",  "the",
                                        "most",  "exactly three"};

QAction* addChipMenuChoice(QMenu& menu, const std::string& text, bool isCurrent,
                           const std::function<void()>& onTriggered) {
    constexpr int maxTextWidth = 520;
    QAction* action = menu.addAction(
        menu.fontMetrics().elidedText(escapeMnemonics(text), Qt::ElideRight, maxTextWidth), onTriggered);
    action->setCheckable(true);
    action->setChecked(isCurrent);
    return action;
}

/// The actions share it, so that they can outlive the chip.
struct ChipMenuTarget {
    ModelPtr model;
    Phrase phrase;
    NodeId id = 0;
    PhraseEditCallback onEdited;

    const SyntaxNode& getNode() const { return phrase.tree[id]; }
};

using ChipMenuTargetPtr = std::shared_ptr<const ChipMenuTarget>;

void addTermActions(QMenu& menu, const ChipMenuTargetPtr& target, const Term& currentTerm) {
    const auto addTerm = [&](QMenu& submenu, const std::string& text, const Term& term) {
        addChipMenuChoice(submenu, text, term == currentTerm, [target, term] {
            target->onEdited("Select " + toQString(term.formatText()),
                             replaceWord(*target->model, target->phrase, target->id, term));
        });
    };
    const auto addTermMenu = [&](const QString& title, const std::vector<Term>& terms) {
        QMenu* submenu = menu.addMenu(title);
        for (const Term& term : terms) {
            addTerm(*submenu, term.formatLabel(), term);
        }
        submenu->setEnabled(!terms.empty());
    };

    const Lexicon& lexicon = target->model->getLexicon();
    const Term allSenses{{{currentTerm.getLemma(), currentTerm.getPartOfSpeech()}}};
    QMenu* senseMenu = menu.addMenu("Sense");
    addTerm(*senseMenu, "All senses", allSenses);
    for (const SynsetId synset : allSenses.findSynsets(lexicon)) {
        const SenseSelector sense = createSelector(lexicon, synset, allSenses.getLemma());
        addTerm(*senseMenu, std::format("{}  {}", sense.formatText(), lexicon.getDefinition(synset)),
                {{sense}});
    }
    addTermMenu("More general", getHypernyms(*target->model, currentTerm));
    addTermMenu("More specific", getHyponyms(*target->model, currentTerm));
}

void addDeterminerActions(QMenu& menu, const ChipMenuTargetPtr& target, NodeId noun) {
    for (const std::string determiner : offeredDeterminers) {
        const bool isCurrent = determiner == target->phrase.tree.getDeterminer(noun) &&
                               !target->phrase.tree.findChild(noun, SyntaxRole::Numeral);
        addChipMenuChoice(
            menu, determiner.empty() ? "None" : determiner, isCurrent, [target, noun, determiner] {
                target->onEdited("Change a determiner",
                                 setDeterminer(*target->model, target->phrase, noun, determiner));
            });
    }
}

void addModifierField(QMenu& menu, const ChipMenuTargetPtr& target) {
    auto* field = new QLineEdit;
    field->setObjectName("Modifier");
    field->setAccessibleName("Add a modifier or a clause");
    field->setPlaceholderText(target->getNode().wordClass == WordClass::Verb
                                  ? "Add: loudly, in the park…"
                                  : "Add: small, in the park, that bark…");
    field->setMinimumWidth(field->fontMetrics().horizontalAdvance(field->placeholderText()) + 24);
    QObject::connect(field, &QLineEdit::returnPressed, &menu, [&menu, field, target] {
        const std::string text = field->text().trimmed().toStdString();
        menu.close();
        if (!text.empty()) {
            target->onEdited("Add a modifier", addModifier(*target->model, target->phrase, target->id, text));
        }
    });
    auto* action = new QWidgetAction(&menu);
    action->setDefaultWidget(field);
    menu.addAction(action);
}

void addRuleActions(QMenu& menu, const ChipMenuTargetPtr& target) {
    const auto addRule = [&](const std::string& text, const std::string& ruleName) {
        addChipMenuChoice(menu, text, target->getNode().rule == ruleName, [target, ruleName] {
            target->onEdited("Select a step's rule",
                             setWordRule(*target->model, target->phrase, target->id, ruleName));
        });
    };
    addRule("Same as the sentence", "");
    for (const RulePtr& rule : getRules()) {
        if (!rule->keepsFactors()) {
            addRule(rule->name, rule->name);
        }
    }
}

} // namespace

void addChipActions(QMenu& menu, ModelPtr model, Phrase phrase, NodeId id, PhraseEditCallback onEdited) {
    const auto target =
        std::make_shared<const ChipMenuTarget>(std::move(model), std::move(phrase), id, std::move(onEdited));
    const SyntaxNode& node = target->getNode();
    if (node.term) {
        addTermActions(menu, target, *node.term);
    }
    if (node.wordClass == WordClass::Noun) {
        addDeterminerActions(*menu.addMenu("Determiner"), target, id);
    } else if (node.parent && (node.role == SyntaxRole::Determiner || node.role == SyntaxRole::Numeral)) {
        addDeterminerActions(menu, target, *node.parent);
        menu.addSeparator();
    }
    if (node.term && node.parent) {
        addRuleActions(*menu.addMenu("Rule for this step"), target);
    }
    // A relative pronoun or an auxiliary stands for its clause.
    const NodeId removedId = node.role == SyntaxRole::Marker ? node.parent.value_or(id) : id;
    const std::optional<std::string> remainder = removePhrase(*target->model, target->phrase, removedId);
    menu.addAction("Remove",
                   [target, remainder] { target->onEdited("Remove words", remainder.value_or("")); })
        ->setEnabled(remainder.has_value());
    if (node.isContentWord()) {
        menu.addSeparator();
        addModifierField(menu, target);
    }
}

void addReadingActions(QMenu& menu, const Model& model, std::span<const Phrase> readings,
                       const PhraseEditCallback& onEdited) {
    menu.setToolTipsVisible(true);
    for (const Phrase& reading : readings) {
        addChipMenuChoice(
            menu, reading.tree.formatStructure(), &reading == &readings.front(),
            [onEdited, text = formatPhrase(model, reading)] { onEdited("Select a reading", text); })
            ->setToolTip(formatTooltip(reading.formatText()));
    }
}

} // namespace loewner
