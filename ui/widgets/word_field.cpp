#include "ui/widgets/word_field.h"

#include "core/base/text.h"
#include "core/lexicon/search.h"
#include "ui/render/qt_text.h"
#include "ui/services/model_loader.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QMimeData>
#include <QPainter>
#include <QStandardItemModel>
#include <QStyledItemDelegate>

#include <algorithm>
#include <utility>

namespace loewner {
namespace {

constexpr int maxCompletionCount = 9;
constexpr int completionDefinitionRole = Qt::UserRole;

/// Paints a word, followed by its definition.
class CompletionDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override {
        return {100, option.fontMetrics.height() * 7 / 4};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        constexpr int minWordColumnWidth = 130;
        QColor background = option.palette.highlight().color();
        background.setAlphaF(option.state.testFlag(QStyle::State_Selected) ? 0.2F : 0.0F);
        painter->fillRect(option.rect, background);

        const QRect textRect = option.rect.adjusted(8, 0, -8, 0);
        const QString word = index.data().toString();
        painter->setPen(option.palette.text().color());
        painter->drawText(textRect, Qt::AlignVCenter, word);

        const int wordWidth = std::max(option.fontMetrics.horizontalAdvance(word) + 12, minWordColumnWidth);
        const QRect definitionRect = textRect.adjusted(wordWidth, 0, 0, 0);
        const QString definition = index.data(completionDefinitionRole).toString();
        painter->setPen(option.palette.placeholderText().color());
        painter->drawText(definitionRect, Qt::AlignVCenter,
                          option.fontMetrics.elidedText(definition, Qt::ElideRight, definitionRect.width()));
    }
};

std::string_view getMostFrequentDefinition(const Lexicon& lexicon, LemmaId lemma) {
    const std::span<const Sense> senses = lexicon.getSenses(lemma);
    return senses.empty() ? "" : lexicon.getDefinition(std::ranges::max(senses, {}, &Sense::count).synset);
}

} // namespace

WordField::WordField(const ModelLoader& modelLoader, JobRunner& jobRunner, const QString& name)
    : modelLoader_(modelLoader), completionModel_(new QStandardItemModel(this)),
      completer_(new QCompleter(completionModel_, this)), completionJob_(jobRunner) {
    constexpr int maxTextLength = 2000;
    constexpr int typingPauseMs = 350;
    setObjectName(name);
    setAccessibleName(name);
    setMaxLength(maxTextLength);
    completer_->setWidget(this);
    completer_->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    completer_->setMaxVisibleItems(maxCompletionCount);
    typingPauseTimer_.setSingleShot(true);
    typingPauseTimer_.setInterval(typingPauseMs);
    typingPauseTimer_.callOnTimeout(this, [this] { emit typingPaused(getTrimmedText()); });
    connect(this, &QLineEdit::textEdited, this, [this] {
        typingPauseTimer_.start();
        requestCompletions();
    });
    connect(completer_, qOverload<const QString&>(&QCompleter::activated), this, &WordField::commitText);
}

void WordField::setBoundText(const std::string& boundText) {
    const bool hasChanged = std::exchange(boundText_, boundText) != boundText;
    if (hasChanged && !typingPauseTimer_.isActive() && getTrimmedText() != boundText) {
        setText(toQString(boundText));
        setCursorPosition(0);
    }
}

void WordField::finishTyping() {
    if (typingPauseTimer_.isActive()) {
        typingPauseTimer_.stop();
        emit typingPaused(getTrimmedText());
    }
}

std::string WordField::getTrimmedText() const {
    return std::string(trimWhitespace(text().toStdString()));
}

std::vector<WordField::Completion> WordField::buildCompletions(const Lexicon& lexicon,
                                                               const std::string& prefix) {
    std::vector<LemmaId> lemmas = findCompletions(lexicon, prefix, maxCompletionCount);
    const bool isPlainWord = prefix.find_first_of(" .+~") == std::string::npos;
    const bool isMisspelled = lemmas.empty() && isPlainWord;
    if (isMisspelled) {
        lemmas = findSimilarSpellings(lexicon, prefix, maxCompletionCount);
    }
    std::vector<Completion> completions;
    completions.reserve(lemmas.size());
    for (const LemmaId lemma : lemmas) {
        completions.push_back({toQString(formatLemma(lexicon.getLemma(lemma))),
                               (isMisspelled ? "did you mean this? " : "") +
                                   toQString(getMostFrequentDefinition(lexicon, lemma))});
    }
    return completions;
}

void WordField::requestCompletions() {
    completionJob_.startJob(
        [this, model = modelLoader_.getModel(), prefix = getTrimmedText()](const JobContext& context) {
            std::vector<Completion> completions;
            if (model && !prefix.empty()) {
                completions = buildCompletions(model->getLexicon(), prefix);
            }
            context.postToGuiThread(
                [this, completions = std::move(completions)] { showCompletions(completions); });
        });
}

void WordField::showCompletions(const std::vector<Completion>& completions) {
    constexpr int minPopupWidth = 520;
    completionModel_->clear();
    for (const auto& [word, definition] : completions) {
        auto* item = new QStandardItem(word);
        item->setData(definition, completionDefinitionRole);
        completionModel_->appendRow(item);
    }
    QAbstractItemView* popup = completer_->popup();
    if (completions.empty() || !hasFocus()) {
        popup->hide();
        return;
    }
    // Not in the constructor, because QCompleter creates its popup on first use.
    if (!dynamic_cast<CompletionDelegate*>(popup->itemDelegate())) {
        popup->setItemDelegate(new CompletionDelegate(this));
    }
    completer_->complete(QRect(0, 0, std::max(width(), minPopupWidth), height()));
    popup->setCurrentIndex({});
}

void WordField::commitText(const QString& newText) {
    typingPauseTimer_.stop();
    completionJob_.stopJob();
    completer_->popup()->hide();
    setText(newText.trimmed());
    emit textCommitted(newText.trimmed().toStdString());
}

void WordField::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
        QLineEdit::keyPressEvent(event);
        return;
    }
    const QAbstractItemView* popup = completer_->popup();
    const QModelIndex highlightedIndex = popup->isVisible() ? popup->currentIndex() : QModelIndex();
    commitText(highlightedIndex.isValid() ? highlightedIndex.data().toString() : text());
}

void WordField::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    commitText(event->mimeData()->text());
}

} // namespace loewner
