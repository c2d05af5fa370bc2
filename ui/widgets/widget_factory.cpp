#include "ui/widgets/widget_factory.h"

#include "ui/render/qt_text.h"

#include <QFileDialog>
#include <QMenu>
#include <QPushButton>
#include <QStyle>
#include <QToolButton>

#include <array>
#include <utility>

namespace loewner {
namespace {

QBoxLayout* createBoxLayout(QBoxLayout::Direction direction, std::initializer_list<LayoutItem> items,
                            int margin) {
    auto* layout = new QBoxLayout(direction);
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(8);
    for (const LayoutItem& item : items) {
        if (item.widget) {
            layout->addWidget(item.widget, item.stretch);
        } else if (item.layout) {
            layout->addLayout(item.layout, item.stretch);
        } else {
            layout->addStretch(item.stretch);
        }
    }
    return layout;
}

/// The value of the property "kind", on which the style sheet selects.
const char* getLabelStyleName(LabelStyle style) {
    constexpr std::array names{"", "muted", "heading", "warning", "formula"};
    return names.at(std::to_underlying(style));
}

void initializeLabel(QLabel* label, const QString& text, LabelStyle style) {
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("kind", getLabelStyleName(style));
}

void enableParagraphLayout(QLabel* label) {
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // Overrides the minimum size hint, so that a long word does not widen the window.
    label->setMinimumWidth(40);
}

} // namespace

QBoxLayout* createRow(std::initializer_list<LayoutItem> items, int margin) {
    return createBoxLayout(QBoxLayout::LeftToRight, items, margin);
}

QBoxLayout* createColumn(std::initializer_list<LayoutItem> items, int margin) {
    return createBoxLayout(QBoxLayout::TopToBottom, items, margin);
}

QWidget* createContainer(QLayout* layout) {
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QLabel* createLabel(const QString& text, LabelStyle style) {
    auto* label = new QLabel;
    initializeLabel(label, text, style);
    return label;
}

QLabel* createParagraph(const QString& text, LabelStyle style) {
    QLabel* label = createLabel(text, style);
    enableParagraphLayout(label);
    return label;
}

void setLabelStyle(QLabel* label, LabelStyle style) {
    setStyleProperty(label, "kind", getLabelStyleName(style));
}

HeadingLabel::HeadingLabel() {
    initializeLabel(this, "", LabelStyle::Normal);
    enableParagraphLayout(this);
}

CaptionLabel::CaptionLabel(const QString& text) {
    initializeLabel(this, text, LabelStyle::Muted);
}

QAbstractButton* createButton(const QString& text, std::function<void()> onClicked) {
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, std::move(onClicked));
    return button;
}

QAbstractButton* createToolButton(const QString& text, const QString& tooltip,
                                  std::function<void()> onClicked) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(formatTooltip(tooltip.toStdString()));
    button->setAccessibleName(tooltip);
    QObject::connect(button, &QToolButton::clicked, button, std::move(onClicked));
    return button;
}

QMenu* createPopupMenu(QWidget* parent) {
    auto* menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    return menu;
}

void setStyleProperty(QWidget* widget, const char* property, const char* value) {
    widget->setProperty(property, value);
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
}

QString escapeMnemonics(std::string_view text) {
    return toQString(text).replace("&", "&&");
}

std::string promptForSavePath(QWidget* parent, const QString& title, const QString& suggestedName,
                              const QString& filters) {
    QFileDialog dialog(parent, title, suggestedName, filters);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    // With a default suffix, the dialog's overwrite confirmation checks the complete file name.
    const auto updateDefaultSuffix = [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.section("*.", 1, 1).section(')', 0, 0));
    };
    updateDefaultSuffix(filters);
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, updateDefaultSuffix);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().front().toStdString() : "";
}

} // namespace loewner
