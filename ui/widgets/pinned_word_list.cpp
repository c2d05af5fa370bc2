#include "ui/widgets/pinned_word_list.h"

#include "core/base/text.h"
#include "ui/render/qt_text.h"
#include "ui/services/theme_service.h"

#include <QDropEvent>
#include <QMimeData>
#include <QPainter>
#include <QStyledItemDelegate>

namespace loewner {
namespace {

constexpr int pinnedColorIndexRole = Qt::UserRole;
constexpr int pinnedInstanceCountRole = Qt::UserRole + 1;

/// Paints a dot in the word's colour, the word, and its instance count.
class PinnedWordDelegate : public QStyledItemDelegate {
public:
    PinnedWordDelegate(const ThemeService& themeService, QObject* parent)
        : QStyledItemDelegate(parent), themeService_(themeService) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override {
        return {60, option.fontMetrics.height() * 7 / 4};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const Theme& theme = themeService_.getTheme();
        const double selectionOpacity = option.state.testFlag(QStyle::State_Selected) ? 0.14 : 0;
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        painter->setBrush(theme.getColor({ColorSpec::Accent, 0, selectionOpacity}));
        painter->drawRoundedRect(option.rect, 5, 5);
        painter->setBrush(theme.getColor({ColorSpec::Word, index.data(pinnedColorIndexRole).toDouble()}));
        painter->drawEllipse(QPointF(option.rect.left() + 11, option.rect.center().y() + 1), 5, 5);

        const QRect textRect = option.rect.adjusted(24, 0, -6, 0);
        const QString countText = index.data(pinnedInstanceCountRole).toString();
        painter->setPen(theme.getColor({ColorSpec::Muted}));
        painter->drawText(textRect, Qt::AlignVCenter | Qt::AlignRight, countText);

        const int maxWordWidth = textRect.width() - option.fontMetrics.horizontalAdvance(countText) - 6;
        painter->setPen(theme.getColor({ColorSpec::Text}));
        painter->drawText(
            textRect, Qt::AlignVCenter,
            option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, maxWordWidth));
    }

private:
    const ThemeService& themeService_;
};

} // namespace

PinnedWordList::PinnedWordList(const ThemeService& themeService) {
    setObjectName("Pinned words");
    setAccessibleName(objectName());
    setItemDelegate(new PinnedWordDelegate(themeService, this));
    setSelectionMode(ExtendedSelection);
    setDragDropMode(DragDrop);
    setDropIndicatorShown(false);
}

void PinnedWordList::setWords(std::span<const PinnedWord> words) {
    clear();
    for (const PinnedWord& word : words) {
        (new QListWidgetItem(toQString(word.text), this))->setData(pinnedColorIndexRole, word.colorIndex);
    }
}

void PinnedWordList::setInstanceCount(int row, std::size_t instanceCount) {
    const bool hasOperator = instanceCount > 0;
    item(row)->setData(pinnedInstanceCountRole, hasOperator ? toQString(formatInteger(instanceCount)) : "–");
    item(row)->setToolTip(hasOperator ? toQString(formatCount(instanceCount, "instance"))
                                      : "This word has no operator in the current model.");
}

std::vector<std::string> PinnedWordList::getSelectedWords() const {
    std::vector<std::string> words;
    for (const QListWidgetItem* selectedItem : selectedItems()) {
        words.push_back(selectedItem->text().toStdString());
    }
    return words;
}

QMimeData* PinnedWordList::mimeData(const QList<QListWidgetItem*>& items) const {
    auto* mimeData = new QMimeData;
    mimeData->setText(items.front()->text());
    return mimeData;
}

void PinnedWordList::dropEvent(QDropEvent* event) {
    emit textDropped(event->mimeData()->text().toStdString());
}

} // namespace loewner
