#pragma once

#include "core/project/workspace_state.h"

#include <QListWidget>

#include <span>

namespace loewner {

class ThemeService;

/// Lists pinned words with their colours and instance counts. Drag and drop uses plain text.
class PinnedWordList : public QListWidget {
    Q_OBJECT

public:
    explicit PinnedWordList(const ThemeService& themeService);

    void setWords(std::span<const PinnedWord> words);
    /// A count of 0 means that the word has no operator.
    void setInstanceCount(int row, std::size_t instanceCount);
    std::vector<std::string> getSelectedWords() const;

signals:
    void textDropped(const std::string& text);

protected:
    Qt::DropActions supportedDropActions() const override { return Qt::CopyAction; }
    QStringList mimeTypes() const override { return {"text/plain"}; }
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;
    void dropEvent(QDropEvent* event) override;
};

} // namespace loewner
