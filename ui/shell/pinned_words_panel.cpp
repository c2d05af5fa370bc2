#include "ui/shell/pinned_words_panel.h"

#include "core/base/text.h"
#include "core/syntax/question.h"
#include "ui/services/window_context.h"
#include "ui/widgets/pinned_word_list.h"
#include "ui/widgets/widget_factory.h"
#include "ui/widgets/word_field.h"

#include <QMenu>

namespace loewner {

PinnedWordsPanel::PinnedWordsPanel(WindowContext& context)
    : document_(context.getDocument()), modelLoader_(context.getModelLoader()),
      navigator_(context.getNavigator()), notifier_(context.getNotifier()),
      searchField_(new WordField(modelLoader_, context.getJobRunner(), "Search")),
      wordList_(new PinnedWordList(context.getThemeService())), searchJob_(context.getJobRunner()),
      instanceCountJob_(context.getJobRunner()) {
    searchField_->setPlaceholderText("Find a word, or ask…");
    searchField_->setToolTip("A word, or a question such as “is a whale a fish?”");
    wordList_->setContextMenuPolicy(Qt::CustomContextMenu);
    QAction* unpinAction = wordList_->addAction("Unpin", QKeySequence::Delete, this, [this] {
        navigator_.unpinWords(wordList_->getSelectedWords());
    });
    unpinAction->setShortcutContext(Qt::WidgetShortcut);
    setLayout(
        createColumn({searchField_, createLabel("Pinned words", LabelStyle::Heading), {wordList_, 1}}, 10));

    const auto selectWord = [this](const QListWidgetItem* item) {
        if (wordList_->getSelectedWords().size() <= 1) {
            navigator_.selectWord(item->text().toStdString());
        }
    };
    connect(searchField_, &WordField::textCommitted, this, &PinnedWordsPanel::runSearch);
    connect(wordList_, &QListWidget::itemClicked, this, selectWord);
    connect(wordList_, &QListWidget::itemActivated, this, selectWord);
    connect(wordList_, &PinnedWordList::textDropped, this, &PinnedWordsPanel::pinDroppedText);
    connect(wordList_, &QWidget::customContextMenuRequested, this, &PinnedWordsPanel::showContextMenu);
    connect(&document_, &Document::pinnedWordsChanged, this, &PinnedWordsPanel::updateWordList);
    connect(&modelLoader_, &ModelLoader::modelChanged, this, &PinnedWordsPanel::updateWordList);
}

void PinnedWordsPanel::focusSearchField() {
    searchField_->setFocus();
    searchField_->selectAll();
}

void PinnedWordsPanel::runSearch(const std::string& query) {
    if (query.empty() || !modelLoader_.getModel()) {
        return;
    }
    searchJob_.startJob(
        [this, query, model = modelLoader_.getModel()](const JobContext& context) {
            // A query that is a term of the model is never read as a question.
            if (const auto question = findTerm(*model, query) ? std::nullopt : parseQuestion(query)) {
                const std::string premise = parseTerm(*model, question->front()).formatText();
                const std::string conclusion = parseTerm(*model, question->back()).formatText();
                context.postToGuiThread([=, this] {
                    searchField_->clear();
                    navigator_.showComparison(premise, conclusion);
                });
                return;
            }
            // Throws if the word has no operator.
            const WordOperatorHandle wordOperator = model->getWordOperator(parseTerm(*model, query), context);
            context.postToGuiThread([this, word = wordOperator->getTerm().formatText()] {
                searchField_->clear();
                navigator_.selectWord(word);
            });
        },
        notifier_.createFailureHandler());
}

void PinnedWordsPanel::pinDroppedText(const std::string& text) {
    const ModelPtr& model = modelLoader_.getModel();
    if (const std::optional<Term> term = model ? findTerm(*model, text) : std::nullopt) {
        navigator_.pinWord(term->formatText());
    }
}

void PinnedWordsPanel::updateWordList() {
    const std::vector<PinnedWord>& words = document_.getWorkspace().pinnedWords;
    instanceCountJob_.stopJob();
    wordList_->setWords(words);
    if (!modelLoader_.getModel()) {
        return;
    }
    instanceCountJob_.startJob([this, words, model = modelLoader_.getModel()](const JobContext& context) {
        for (int row = 0; row < std::ssize(words); ++row) {
            context.throwIfCancelled();
            const std::optional<Term> term = findTerm(*model, words[row].text);
            const std::size_t instanceCount = term ? model->findInstances(*term).instances.size() : 0;
            context.postToGuiThread(
                [this, row, instanceCount] { wordList_->setInstanceCount(row, instanceCount); });
        }
    });
}

void PinnedWordsPanel::showContextMenu(QPoint position) {
    const std::vector<std::string> words = wordList_->getSelectedWords();
    if (words.empty()) {
        return;
    }
    QMenu* menu = createPopupMenu(this);
    if (words.size() == 1) {
        navigator_.addWordActions(*menu, words.front());
    } else {
        menu->addAction("Merge into a custom word", this,
                        [this, words] { runSearch(joinStrings(words, "+")); });
    }
    menu->addActions(wordList_->actions());
    menu->popup(wordList_->mapToGlobal(position));
}

} // namespace loewner
