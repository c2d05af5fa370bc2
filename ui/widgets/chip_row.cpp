#include "ui/widgets/chip_row.h"

#include "core/report/syntax_report.h"
#include "core/syntax/phrase_editing.h"
#include "ui/render/qt_text.h"
#include "ui/widgets/widget_factory.h"

#include <QApplication>
#include <QDrag>
#include <QKeyEvent>
#include <QMenu>
#include <QMimeData>
#include <QToolButton>

#include <algorithm>
#include <format>
#include <utility>

namespace loewner {
namespace {

/// Holds the NodeId, on the button of a chip that takes the focus.
constexpr auto chipNodeProperty = "nodeId";
/// Its data is the source row's object name, followed by the dragged chip's NodeId.
constexpr auto chipMimeType = "application/x-loewner-chip";
/// Indexed by HierarchyStep.
constexpr std::array stepButtonNames{"general", "specific"};

void showMenuBelowChip(QMenu* menu, const QWidget* chip) {
    menu->popup(chip->mapToGlobal(chip->rect().bottomLeft()));
}

} // namespace

ChipRow::ChipRow(const QString& name) {
    setObjectName(name);
    setAcceptDrops(true);
    setLayout(createRow({}));
}

void ChipRow::setReadings(ModelPtr model, std::vector<Phrase> readings) {
    const QWidget* focusedWidget = QApplication::focusWidget();
    const QVariant focusedId =
        focusedWidget && isAncestorOf(focusedWidget) ? focusedWidget->property(chipNodeProperty) : QVariant();
    // The actions of an open menu would edit the phrase that is no longer displayed.
    if (model != model_ || !std::ranges::equal(readings, readings_, {}, &Phrase::tree, &Phrase::tree)) {
        for (QMenu* menu : findChildren<QMenu*>()) {
            menu->close();
        }
    }
    model_ = std::move(model);
    readings_ = std::move(readings);
    chips_.clear();

    QBoxLayout* chipLayout = createRow({});
    chipLayout->setSpacing(4);
    const std::size_t nodeCount = readings_.empty() ? 0 : getPhrase().tree.getNodeCount();
    for (NodeId id = 0; id < nodeCount; ++id) {
        chipLayout->addWidget(chips_.emplace_back(createChip(id)));
    }
    if (readings_.size() > 1) {
        chipLayout->addWidget(
            createToolButton("or…", "Other readings of this text", [this] { showReadingMenu(); }));
    }
    chipLayout->addStretch();

    QWidget* oldContainer = std::exchange(chipContainer_, createContainer(chipLayout));
    layout()->addWidget(chipContainer_);
    chipContainer_->show();
    // The focus moves first, because hiding its widget would pass it to an unrelated one.
    if (focusedId.isValid() && !chips_.empty()) {
        chips_[std::min<std::size_t>(focusedId.toUInt(), chips_.size() - 1)]->setFocus();
    }
    if (oldContainer) {
        oldContainer->hide();
        oldContainer->deleteLater();
    }
}

void ChipRow::showStepPreviews(std::span<const StepPreview> previews) {
    for (const StepPreview& preview : previews) {
        auto* button = chips_.at(preview.nodeId)
                           ->findChild<QToolButton*>(stepButtonNames[std::to_underlying(preview.step)]);
        setStyleProperty(button, "effect", preview.isEntailed ? "entailed" : "unproved");
        button->setToolTip(formatTooltip(
            std::format("With “{}”, {}", preview.target.formatLabel(),
                        preview.isEntailed ? "A entails B" : "there is no proof that A entails B")));
    }
}

PhraseEditCallback ChipRow::createEditCallback() {
    return
        [this](const QString& actionName, const std::string& text) { emit phraseEdited(actionName, text); };
}

QWidget* ChipRow::createChip(NodeId id) {
    const SyntaxTree& tree = getPhrase().tree;
    const SyntaxNode& node = tree[id];
    QAbstractButton* wordButton =
        createToolButton(escapeMnemonics(node.formatLabel()),
                         toQString("Edit " + (node.term ? node.term->formatText() : node.formatLabel())),
                         [this, id] { showWordMenu(id); });
    wordButton->setObjectName(node.isContentWord() ? "word" : "function_word");
    wordButton->setProperty(chipNodeProperty, static_cast<uint>(id));
    wordButton->setFocusPolicy(Qt::StrongFocus);
    wordButton->installEventFilter(this);
    QBoxLayout* buttonRow = createRow({wordButton});
    buttonRow->setSpacing(0);
    const auto insertButton = [&](int index, const char* name, QAbstractButton* button) {
        button->setObjectName(name);
        button->setFocusPolicy(Qt::NoFocus);
        buttonRow->insertWidget(index, button);
    };
    if (node.term || node.isCopula()) {
        QAbstractButton* negateButton = createToolButton("¬", "Negate (N)", [this, id] { negateWord(id); });
        negateButton->setCheckable(true);
        negateButton->setChecked(node.isNegated || tree.findChild(id, SyntaxRole::Negation));
        insertButton(0, "negate", negateButton);
    }
    if (node.term) {
        insertButton(-1, stepButtonNames[0], createToolButton("↑", "A more general word", [this, id] {
            moveInHierarchy(id, HierarchyStep::Generalize);
        }));
        insertButton(-1, stepButtonNames[1], createToolButton("↓", "A more specific word", [this, id] {
            moveInHierarchy(id, HierarchyStep::Specialize);
        }));
    }
    const bool hasFrame = buttonRow->count() > 1 || node.isContentWord();
    auto* roleLabel = new CaptionLabel(hasFrame ? toQString(formatRole(node)) : "");
    roleLabel->setAlignment(Qt::AlignCenter);

    auto* chip = new QFrame;
    chip->setProperty("kind", hasFrame ? "chip" : "bare_chip");
    chip->setFocusProxy(wordButton);
    chip->setLayout(createColumn({buttonRow, roleLabel}, 2));
    chip->layout()->setSpacing(0);
    return chip;
}

void ChipRow::showReadingMenu() {
    QMenu* menu = createPopupMenu(this);
    addReadingActions(*menu, *model_, readings_, createEditCallback());
    showMenuBelowChip(menu, chips_.back());
}

void ChipRow::showWordMenu(NodeId id) {
    QMenu* menu = createPopupMenu(this);
    addChipActions(*menu, model_, getPhrase(), id, createEditCallback());
    showMenuBelowChip(menu, chips_[id]);
}

void ChipRow::negateWord(NodeId id) {
    if (const SyntaxNode& node = getPhrase().tree[id]; node.term || node.isCopula()) {
        emit phraseEdited("Negate", toggleNegation(*model_, getPhrase(), id));
    }
}

void ChipRow::moveInHierarchy(NodeId id, HierarchyStep step) {
    const std::optional<Term> target = getPhrase().tree[id].term.and_then(
        [&](const Term& term) { return findStepTarget(*model_, term, step); });
    if (target) {
        emit phraseEdited(step == HierarchyStep::Generalize ? "Generalise" : "Specialise",
                          replaceWord(*model_, getPhrase(), id, *target));
    }
}

void ChipRow::exchangeWords(NodeId first, NodeId second) {
    if (getPhrase().tree[first].term && getPhrase().tree[second].term) {
        emit phraseEdited("Move a word", swapWords(*model_, getPhrase(), first, second));
    }
}

bool ChipRow::moveWord(NodeId id, bool isLeftward) {
    const std::vector<NodeId> ids = getPhrase().tree.findTermNodes();
    const auto word = std::ranges::find(ids, id);
    if (word == ids.end() || id == (isLeftward ? ids.front() : ids.back())) {
        return false;
    }
    exchangeWords(id, word[isLeftward ? -1 : 1]);
    return true;
}

bool ChipRow::handleKeyPress(const QKeyEvent& event, NodeId id) {
    switch (event.key()) {
    case Qt::Key_Up:
    case Qt::Key_Down:
        moveInHierarchy(id,
                        event.key() == Qt::Key_Up ? HierarchyStep::Generalize : HierarchyStep::Specialize);
        return true;
    case Qt::Key_N:
        negateWord(id);
        return true;
    case Qt::Key_Delete:
        if (const std::optional<std::string> text = removePhrase(*model_, getPhrase(), id)) {
            emit phraseEdited("Remove words", *text);
        }
        return true;
    case Qt::Key_Left:
    case Qt::Key_Right:
        return event.modifiers().testFlag(Qt::ControlModifier) && moveWord(id, event.key() == Qt::Key_Left);
    default:
        return false;
    }
}

void ChipRow::startChipDrag(NodeId id) {
    auto* mimeData = new QMimeData;
    mimeData->setText(toQString(getPhrase().tree[id].term.value_or(Term()).formatText()));
    mimeData->setData(chipMimeType, objectName().toUtf8() + QByteArray::number(static_cast<uint>(id)));
    auto* drag = new QDrag(this);
    drag->setMimeData(mimeData);
    drag->setPixmap(chips_[id]->grab());
    drag->exec();
}

std::optional<NodeId> ChipRow::findDraggedNode(const QMimeData& mimeData) const {
    const QByteArray source = mimeData.data(chipMimeType);
    const QByteArray rowName = objectName().toUtf8();
    const NodeId id = source.mid(rowName.size()).toUInt();
    return source.startsWith(rowName) && id < chips_.size() ? std::optional(id) : std::nullopt;
}

bool ChipRow::eventFilter(QObject* watched, QEvent* event) {
    const NodeId id = watched->property(chipNodeProperty).toUInt();
    if (id >= chips_.size()) {
        return false;
    }
    switch (event->type()) {
    case QEvent::KeyPress:
        return handleKeyPress(*static_cast<QKeyEvent*>(event), id);
    case QEvent::MouseButtonPress:
        pressPosition_ = static_cast<QMouseEvent*>(event)->pos();
        return false;
    case QEvent::MouseMove: {
        const auto* mouseEvent = static_cast<QMouseEvent*>(event);
        const int distance = (mouseEvent->pos() - pressPosition_).manhattanLength();
        if (!mouseEvent->buttons().testFlag(Qt::LeftButton) || !getPhrase().tree[id].term ||
            distance <= QApplication::startDragDistance()) {
            return false;
        }
        static_cast<QToolButton*>(watched)->setDown(false);
        startChipDrag(id);
        return true;
    }
    default:
        return false;
    }
}

void ChipRow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->hasText() && !event->mimeData()->hasUrls() && !readings_.empty());
}

void ChipRow::dropEvent(QDropEvent* event) {
    if (readings_.empty()) {
        return;
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
    const auto targetChip = std::ranges::find_if(chips_, [&](const QWidget* chip) {
        return chip->mapTo(this, QPoint(chip->width(), 0)).x() > event->position().x();
    });
    const auto targetId = static_cast<NodeId>(targetChip - chips_.begin());
    if (const std::optional<NodeId> sourceId = findDraggedNode(*event->mimeData())) {
        exchangeWords(*sourceId, std::min(targetId, chips_.size() - 1));
        return;
    }
    const std::string text = event->mimeData()->text().toStdString();
    const std::optional<Term> replacement =
        (targetChip == chips_.end() ? std::nullopt : getPhrase().tree[targetId].term)
            .and_then([&](const Term& term) { return findTerm(*model_, text, term.getPartOfSpeech()); });
    // A word of another part of speech is inserted before the target, and the parser assigns its role.
    emit phraseEdited("Insert " + toQString(text),
                      replacement ? replaceWord(*model_, getPhrase(), targetId, *replacement)
                                  : insertText(*model_, getPhrase(), targetId, text));
}

} // namespace loewner
