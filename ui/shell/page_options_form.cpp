#include "ui/shell/page_options_form.h"

#include "ui/render/page.h"
#include "ui/render/qt_text.h"
#include "ui/widgets/widget_factory.h"

#include <QAbstractButton>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

#include <array>

namespace loewner {
namespace {

constexpr int automaticPageDimension = 0;

struct PagePreset {
    const char* name;
    int widthMm;
    int heightMm;
    int fontPoints;
};

constexpr auto pagePresets = std::to_array<PagePreset>({
    {"Natural", automaticPageDimension, automaticPageDimension, 8},
    {"One column", 80, automaticPageDimension, 7},
    {"Two columns", 160, automaticPageDimension, 8},
    {"Slide", 254, 143, 16},
});

std::optional<double> getPageDimension(const QSpinBox& spinBox) {
    return spinBox.value() == automaticPageDimension ? std::nullopt : std::optional<double>(spinBox.value());
}

} // namespace

PageOptionsForm::PageOptionsForm() : form_(new QFormLayout(this)), titleField_(new QLineEdit) {
    form_->setContentsMargins({});
    form_->setSpacing(8);
    // The order of insertion is the tab order.
    form_->addRow(createPresetButtons());
    const PageOptions defaults;
    widthSpinBox_ = addSpinBox(getDescriptor(&PageOptions::widthMm), automaticPageDimension, " mm");
    heightSpinBox_ = addSpinBox(getDescriptor(&PageOptions::heightMm), automaticPageDimension, " mm");
    fontSizeSpinBox_ =
        addSpinBox(getDescriptor(&PageOptions::fontPoints), qRound(defaults.fontPoints), " pt");
    dpiSpinBox_ = addSpinBox(getDescriptor(&PageOptions::dpi), defaults.dpi, " dpi");
    const QString titleLabel = toQString(getDescriptor(&PageOptions::title).label);
    titleField_->setObjectName(titleLabel);
    titleField_->setPlaceholderText("- for none");
    form_->addRow(titleLabel, titleField_);
    connect(titleField_, &QLineEdit::textChanged, this, &PageOptionsForm::parametersChanged);
}

ParameterValues PageOptionsForm::getParameters() const {
    return ParameterValues()
        .set(&PageOptions::widthMm, getPageDimension(*widthSpinBox_))
        .set(&PageOptions::heightMm, getPageDimension(*heightSpinBox_))
        .set(&PageOptions::fontPoints, fontSizeSpinBox_->value())
        .set(&PageOptions::dpi, dpiSpinBox_->value())
        .set(&PageOptions::title, titleField_->text().toStdString());
}

QLayout* PageOptionsForm::createPresetButtons() {
    constexpr int columnCount = 2;
    auto* grid = new QGridLayout;
    for (const PagePreset& preset : pagePresets) {
        const auto applyPreset = [this, preset] {
            widthSpinBox_->setValue(preset.widthMm);
            heightSpinBox_->setValue(preset.heightMm);
            fontSizeSpinBox_->setValue(preset.fontPoints);
        };
        const int presetIndex = grid->count();
        grid->addWidget(createButton(preset.name, applyPreset), presetIndex / columnCount,
                        presetIndex % columnCount);
    }
    return grid;
}

QSpinBox* PageOptionsForm::addSpinBox(const ParameterDescriptor& descriptor, int value, const QString& unit) {
    const bool isOptional = value == automaticPageDimension;
    auto* spinBox = new QSpinBox;
    spinBox->setObjectName(toQString(descriptor.label));
    spinBox->setRange(isOptional ? automaticPageDimension : qRound(descriptor.minimum),
                      qRound(descriptor.maximum));
    spinBox->setSpecialValueText(isOptional ? "automatic" : "");
    spinBox->setValue(value);
    spinBox->setSuffix(unit);
    connect(spinBox, &QSpinBox::valueChanged, this, &PageOptionsForm::parametersChanged);
    form_->addRow(toQString(descriptor.label), spinBox);
    return spinBox;
}

} // namespace loewner
