#pragma once

#include "core/hierarchy/word_steps.h"
#include "ui/widgets/chip_menu.h"

#include <QWidget>

class QMimeData;

namespace loewner {

/// Displays a phrase as one chip for each word. It never modifies the phrase: each edit is emitted as the
/// text of the new phrase.
///
/// Each chip opens a menu, and that of a content word has buttons for negation, hypernym and hyponym.
/// Dragging a chip onto another swaps them. A word dropped on a chip replaces it; dropped elsewhere, it is
/// appended. The keys of a chip are ↑, ↓, N, Delete, Ctrl+← and Ctrl+→.
class ChipRow : public QWidget {
    Q_OBJECT

public:
    explicit ChipRow(const QString& name);

    /// Displays the first reading, and offers the others in a menu.
    void setReadings(ModelPtr model, std::vector<Phrase> readings);
    /// Marks each ↑ and ↓ of the displayed reading with the effect of its step.
    void showStepPreviews(std::span<const StepPreview> previews);
    const ModelPtr& getModel() const { return model_; }

signals:
    void phraseEdited(const QString& actionName, const std::string& text);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    const Phrase& getPhrase() const { return readings_.front(); }
    PhraseEditCallback createEditCallback();

    QWidget* createChip(NodeId id);
    void showReadingMenu();
    void showWordMenu(NodeId id);
    bool handleKeyPress(const QKeyEvent& event, NodeId id);
    void startChipDrag(NodeId id);
    /// Empty unless the drag started on a chip of this row.
    std::optional<NodeId> findDraggedNode(const QMimeData& mimeData) const;

    void negateWord(NodeId id);
    void moveInHierarchy(NodeId id, HierarchyStep step);
    /// Does nothing unless both nodes have a term.
    void exchangeWords(NodeId first, NodeId second);
    /// Exchanges the word with the next one that has a term. Returns false if there is none.
    bool moveWord(NodeId id, bool isLeftward);

    ModelPtr model_;
    std::vector<Phrase> readings_;
    /// By NodeId.
    std::vector<QWidget*> chips_;
    QWidget* chipContainer_ = nullptr;
    QPoint pressPosition_;
};

} // namespace loewner
