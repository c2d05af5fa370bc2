#include "ui/services/navigator.h"

#include "core/semantics/composition_options.h"
#include "ui/render/qt_text.h"
#include "ui/services/model_loader.h"
#include "ui/services/pinned_word_colors.h"

#include <QMenu>

#include <algorithm>
#include <format>
#include <ranges>

namespace loewner {
namespace {

void applySettingChanges(WorkspaceState& workspace, ViewId view, const SettingChanges& changes) {
    for (const SettingChange& change : changes) {
        workspace.setViewSetting(getViewKey(view), change.name, change.text);
    }
}

void addPinnedWord(WorkspaceState& workspace, const std::string& word) {
    if (!std::ranges::contains(workspace.pinnedWords, word, &PinnedWord::text)) {
        workspace.pinnedWords.push_back({word, findUnusedColorIndex(workspace.pinnedWords)});
    }
}

/// If a taxonomy lacks the default word, its term with the most children replaces it.
void adaptDefaultWords(const Lexicon& lexicon, ViewId view, ParameterValues& defaults) {
    if (lexicon.getSynsetCount() == 0 || lexicon.findLemma(defaults.get(&WordSettings::word))) {
        return;
    }
    const SynsetId category =
        std::ranges::max(std::views::iota(SynsetId(0), static_cast<SynsetId>(lexicon.getSynsetCount())), {},
                         [&](SynsetId synset) { return lexicon.getChildren(synset).size(); });
    const auto getLemma = [&](SynsetId synset) {
        return formatLemma(lexicon.getLemma(lexicon.getLemmas(synset).front()));
    };
    defaults.set(&WordSettings::word, getLemma(category));
    if (view == ViewId::Compare && !lexicon.getChildren(category).empty()) {
        defaults.set(&PhraseSettings::premise, getLemma(lexicon.getChildren(category).front().target))
            .set(&PhraseSettings::conclusion, getLemma(category));
    }
}

} // namespace

Navigator::Navigator(Document& document, const ModelLoader& modelLoader)
    : document_(document), modelLoader_(modelLoader) {}

ParameterValues Navigator::getViewSettings(ViewId view) const {
    const ModelPtr& model = modelLoader_.getModel();
    const bool isInlineModel = model && model->getConfig().inlineModel;
    ParameterValues defaults = getDefaultViewSettings(view, isInlineModel);
    if (model && !isInlineModel) {
        adaptDefaultWords(model->getLexicon(), view, defaults);
    }
    return defaults.merge(document_.getWorkspace().getViewSettings(getViewKey(view)));
}

void Navigator::editViewSettings(const QString& actionName, ViewId view, const SettingChanges& changes,
                                 UndoMerging merging) {
    document_.editWorkspace(
        actionName, [&](WorkspaceState& workspace) { applySettingChanges(workspace, view, changes); },
        merging);
}

void Navigator::editViewSettingsWithoutUndo(ViewId view, const SettingChanges& changes) {
    document_.editWorkspaceWithoutUndo(
        [&](WorkspaceState& workspace) { applySettingChanges(workspace, view, changes); });
}

std::optional<ViewId> Navigator::getActiveView() const {
    return findViewId(document_.getWorkspace().activeView);
}

void Navigator::showView(ViewId view) {
    document_.editWorkspaceWithoutUndo(
        [&](WorkspaceState& workspace) { workspace.activeView = getViewKey(view); });
}

void Navigator::showComparison(const std::string& premise, const std::string& conclusion,
                               const CompositionOptions* composition) {
    SettingChanges changes{{&PhraseSettings::premise, premise}, {&PhraseSettings::conclusion, conclusion}};
    if (composition) {
        changes.emplace_back(&CompositionOptions::rule, composition->rule);
        changes.emplace_back(&CompositionOptions::scaling, composition->scaling);
        changes.emplace_back(&CompositionOptions::power, composition->power);
    }
    document_.editWorkspace(toQString(std::format("Compare {} and {}", premise, conclusion)),
                            [&](WorkspaceState& workspace) {
                                applySettingChanges(workspace, ViewId::Compare, changes);
                                workspace.activeView = getViewKey(ViewId::Compare);
                            });
}

void Navigator::pinWord(const std::string& word) {
    document_.editWorkspace("Pin " + toQString(word),
                            [&](WorkspaceState& workspace) { addPinnedWord(workspace, word); });
}

void Navigator::unpinWords(const std::vector<std::string>& words) {
    document_.editWorkspace("Unpin", [&](WorkspaceState& workspace) {
        std::erase_if(workspace.pinnedWords, [&](const PinnedWord& pinnedWord) {
            return std::ranges::contains(words, pinnedWord.text);
        });
    });
}

void Navigator::selectWord(const std::string& word) {
    const std::optional<ViewId> activeView = getActiveView();
    document_.editWorkspace("Select " + toQString(word), [&](WorkspaceState& workspace) {
        addPinnedWord(workspace, word);
        applySettingChanges(workspace, ViewId::Word, {{&WordSettings::word, word}});
        if (activeView == ViewId::Compare) {
            applySettingChanges(workspace, ViewId::Compare, {{&PhraseSettings::premise, word}});
        } else if (activeView == ViewId::Sentences || activeView == ViewId::Evaluate) {
            workspace.activeView = getViewKey(ViewId::Word);
        }
    });
}

void Navigator::addWordActions(QMenu& menu, const std::string& word) {
    const auto addViewAction = [&](const QString& text, ViewId view, const SettingChange& change) {
        menu.addAction(text, this, [=, this] {
            editViewSettings(text, view, {change});
            showView(view);
        });
    };
    menu.addAction("Pin", this, [this, word] { pinWord(word); });
    addViewAction("Open in Word", ViewId::Word, {&WordSettings::word, word});
    addViewAction("Show in Hierarchy", ViewId::Hierarchy, {&WordSettings::word, word});
    addViewAction("Compare as A", ViewId::Compare, {&PhraseSettings::premise, word});
    addViewAction("Compare as B", ViewId::Compare, {&PhraseSettings::conclusion, word});
    menu.addSeparator();
}

} // namespace loewner
