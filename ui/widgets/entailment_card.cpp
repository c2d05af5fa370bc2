#include "ui/widgets/entailment_card.h"

#include "core/base/text.h"
#include "core/report/answer_report.h"
#include "ui/render/qt_text.h"
#include "ui/widgets/widget_factory.h"

#include <QFormLayout>

namespace loewner {
namespace {

/// The value of the property "severity", from which the style sheet takes the border colour.
const char* getAnswerSeverity(Answer answer) {
    return std::array{"failure", "neutral", "warning", "warning", "success"}[std::to_underlying(answer)];
}

} // namespace

EntailmentCard::EntailmentCard()
    : headlineLabel_(new HeadingLabel), sectionLayout_(new QFormLayout),
      remarksLabel_(createParagraph("", LabelStyle::Warning)) {
    setProperty("severity", getAnswerSeverity(Answer::Unknown));
    headlineLabel_->setObjectName("verdict");
    remarksLabel_->setObjectName("remarks");
    sectionLayout_->setVerticalSpacing(2);
    sectionLayout_->setHorizontalSpacing(12);
    sectionLayout_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    setLayout(createColumn({headlineLabel_, sectionLayout_, remarksLabel_}, 9));
    layout()->setSpacing(3);
}

void EntailmentCard::setEntailment(const AnswerReport& report, std::span<const std::string> remarks) {
    setStyleProperty(this, "severity", getAnswerSeverity(report.answer));
    headlineLabel_->setText(toQString(report.headline));
    while (sectionLayout_->rowCount() > 0) {
        sectionLayout_->removeRow(0);
    }
    for (const auto& [title, sentences] : report.sections) {
        QLabel* textLabel = createParagraph(toQString(joinStrings(sentences, " ")));
        textLabel->setObjectName(toQString(title).toLower());
        QLabel* titleLabel = createLabel(toQString(title), LabelStyle::Muted);
        for (QLabel* label : {titleLabel, textLabel}) {
            label->setAlignment(Qt::AlignLeft | Qt::AlignTop);
        }
        sectionLayout_->addRow(titleLabel, textLabel);
    }
    remarksLabel_->clear();
    addRemark(joinStrings(remarks, " "));
}

void EntailmentCard::addRemark(const std::string& remark) {
    remarksLabel_->setText((remarksLabel_->text() + " " + toQString(remark)).trimmed());
    remarksLabel_->setVisible(!remarksLabel_->text().isEmpty());
}

} // namespace loewner
