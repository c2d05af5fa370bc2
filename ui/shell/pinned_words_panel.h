#pragma once

#include "ui/services/job_runner.h"

#include <QWidget>

namespace loewner {

class Document;
class ModelLoader;
class Navigator;
class Notifier;
class PinnedWordList;
class WindowContext;
class WordField;

/// The search field and the list of pinned words.
class PinnedWordsPanel : public QWidget {
    Q_OBJECT

public:
    explicit PinnedWordsPanel(WindowContext& context);

    void focusSearchField();

private:
    /// Selects a word, or shows the comparison that a question asks for.
    void runSearch(const std::string& query);
    void pinDroppedText(const std::string& text);
    void updateWordList();
    void showContextMenu(QPoint position);

    const Document& document_;
    const ModelLoader& modelLoader_;
    Navigator& navigator_;
    Notifier& notifier_;
    WordField* searchField_;
    PinnedWordList* wordList_;
    LatestJobHandle searchJob_;
    LatestJobHandle instanceCountJob_;
};

} // namespace loewner
