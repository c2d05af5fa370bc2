#pragma once

#include "ui/services/job_runner.h"

#include <QLineEdit>
#include <QTimer>

class QCompleter;
class QStandardItemModel;

namespace loewner {

class Lexicon;
class ModelLoader;

/// A line edit for a word or a phrase. It offers completions from the lexicon, with definitions, and spelling
/// corrections. Dropped text replaces its content.
class WordField : public QLineEdit {
    Q_OBJECT

public:
    WordField(const ModelLoader& modelLoader, JobRunner& jobRunner, const QString& name);

    /// Displays a setting's value if it has changed, unless the user is typing.
    void setBoundText(const std::string& boundText);
    /// Emits a pending typingPaused now.
    void finishTyping();
    QCompleter* getCompleter() const { return completer_; }

signals:
    /// On Enter, an accepted completion or a drop.
    void textCommitted(const std::string& text);
    void typingPaused(const std::string& text);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    struct Completion {
        QString word;
        QString definition;
    };

    static std::vector<Completion> buildCompletions(const Lexicon& lexicon, const std::string& prefix);

    std::string getTrimmedText() const;
    void requestCompletions();
    void showCompletions(const std::vector<Completion>& completions);
    void commitText(const QString& newText);

    const ModelLoader& modelLoader_;
    QStandardItemModel* completionModel_;
    QCompleter* completer_;
    QTimer typingPauseTimer_;
    std::string boundText_;
    LatestJobHandle completionJob_;
};

} // namespace loewner
