#pragma once

#include <QFrame>

#include <span>

class QFormLayout;
class QLabel;

namespace loewner {

struct AnswerReport;

/// Displays an answer as one sentence, a row for what each source says, and any remarks.
class EntailmentCard : public QFrame {
    Q_OBJECT

public:
    EntailmentCard();

    void setEntailment(const AnswerReport& report, std::span<const std::string> remarks);
    void addRemark(const std::string& remark);

private:
    QLabel* headlineLabel_;
    QFormLayout* sectionLayout_;
    QLabel* remarksLabel_;
};

} // namespace loewner
