// The widget factories of View.

#include "core/base/text.h"
#include "ui/views/view.h"
#include "ui/widgets/word_field.h"

#include <QCheckBox>
#include <QComboBox>
#include <QMenu>
#include <QPushButton>
#include <QTabWidget>

#include <algorithm>

namespace loewner {
namespace {

QString formatChangeActionName(const Setting& setting) {
    return "Change " + setting.label;
}

QString getChoiceLabel(const ParameterChoice& choice) {
    return toQString(choice.label.empty() ? choice.name : choice.label);
}

std::vector<std::string> splitListSetting(const ParameterValues& settings, const Setting& setting) {
    return ParameterCodec<std::vector<std::string>>::parse(settings.getText(*setting.descriptor),
                                                           *setting.descriptor);
}

} // namespace

QWidget* View::createWordField(const Setting& setting, bool allowsEmptyText) {
    auto* field = new WordField(context_.getModelLoader(), context_.getJobRunner(), setting.label);
    field->setPlaceholderText(setting.label);
    field->setClearButtonEnabled(allowsEmptyText);
    const auto commitText = [=, this](const std::string& text) {
        if (allowsEmptyText || !text.empty()) {
            editSettings(formatChangeActionName(setting), {{*setting.descriptor, text}},
                         UndoMerging::Enabled);
        }
    };
    connect(field, &WordField::textCommitted, this, commitText);
    connect(field, &WordField::typingPaused, this, commitText);
    connect(&context_.getDocument(), &Document::workspaceAboutToSwitch, field, &WordField::finishTyping);
    addBinding(
        [=](const ParameterValues& settings) { field->setBoundText(settings.getText(*setting.descriptor)); });
    return field;
}

QWidget* View::createTextField(const Setting& setting) {
    auto* field = new QLineEdit;
    field->setObjectName(setting.label);
    field->setAccessibleName(setting.label);
    field->setPlaceholderText(setting.label);
    field->setClearButtonEnabled(true);
    connect(field, &QLineEdit::textEdited, this, [=, this](const QString& text) {
        editSettings(formatChangeActionName(setting), {{*setting.descriptor, text.toStdString()}},
                     UndoMerging::Enabled);
    });
    addBinding([=](const ParameterValues& settings) {
        // setText moves the cursor even if the text is the same.
        if (const QString text = toQString(settings.getText(*setting.descriptor)); field->text() != text) {
            field->setText(text);
        }
    });
    return field;
}

QWidget* View::createCheckBox(const Setting& setting) {
    const ParameterDescriptor* descriptor = setting.descriptor;
    auto* checkBox = new QCheckBox(setting.label);
    checkBox->setObjectName(setting.label);
    checkBox->setToolTip(formatTooltip(descriptor->help));
    connect(checkBox, &QCheckBox::clicked, this, [=, this](bool isChecked) {
        editSettings(setting.label, {{*descriptor, ParameterCodec<bool>::format(isChecked, *descriptor)}});
    });
    addBinding([=](const ParameterValues& settings) {
        checkBox->setChecked(settings.getText(*descriptor) ==
                             ParameterCodec<bool>::format(true, *descriptor));
    });
    return checkBox;
}

QWidget* View::createComboBox(const Setting& setting) {
    return createComboBox(setting, setting.descriptor->choices);
}

QWidget* View::createComboBox(const Setting& setting, const std::vector<ParameterChoice>& choices) {
    auto* comboBox = new QComboBox;
    comboBox->setObjectName(setting.label);
    comboBox->setAccessibleName(setting.label);
    comboBox->setMaxVisibleItems(20);
    // Allows it to be narrower than its longest item.
    comboBox->setMinimumWidth(80);
    for (const ParameterChoice& choice : choices) {
        comboBox->addItem(getChoiceLabel(choice), toQString(choice.name));
        comboBox->setItemData(comboBox->count() - 1, formatTooltip(choice.help), Qt::ToolTipRole);
    }
    connect(comboBox, &QComboBox::activated, this, [=, this] {
        editSettings(formatChangeActionName(setting),
                     {{*setting.descriptor, comboBox->currentData().toString().toStdString()}});
    });
    const int defaultIndex = std::max(0, comboBox->findData(toQString(setting.descriptor->defaultText)));
    addBinding([=](const ParameterValues& settings) {
        const int index = comboBox->findData(toQString(settings.getText(*setting.descriptor)));
        comboBox->setCurrentIndex(index < 0 ? defaultIndex : index);
        comboBox->setToolTip(comboBox->currentData(Qt::ToolTipRole).toString());
    });
    return comboBox;
}

QWidget* View::createMultiSelectButton(const Setting& setting, const std::vector<ParameterChoice>& choices) {
    auto* button = new QPushButton;
    button->setObjectName(setting.label);
    button->setMenu(new QMenu(button));
    for (const ParameterChoice& choice : choices) {
        QAction* action = button->menu()->addAction(getChoiceLabel(choice), this, [=, this](bool isChecked) {
            std::vector<std::string> names = splitListSetting(getSettings(), setting);
            std::erase(names, choice.name);
            if (isChecked) {
                names.push_back(choice.name);
            }
            editSettings(formatChangeActionName(setting),
                         {{*setting.descriptor, joinStrings(names, {&setting.descriptor->separator, 1})}});
        });
        action->setCheckable(true);
        action->setData(toQString(choice.name));
    }
    addBinding([=](const ParameterValues& settings) {
        const std::vector<std::string> names = splitListSetting(settings, setting);
        for (QAction* action : button->menu()->actions()) {
            action->setChecked(std::ranges::contains(names, action->data().toString().toStdString()));
        }
        if (names.size() > 1) {
            button->setText(QString("%1 (%2)").arg(setting.label).arg(names.size()));
        } else {
            button->setText(names.empty() ? setting.label : toQString(names.front()));
        }
    });
    return button;
}

QWidget* View::createPhraseSwapButton(const QString& text, const QString& tooltip) {
    return createToolButton(text, tooltip, [this] {
        const auto phrases = getSettings().parse<PhraseSettings>();
        editSettings("Swap", {{&PhraseSettings::premise, phrases.conclusion},
                              {&PhraseSettings::conclusion, phrases.premise}});
    });
}

QTabWidget* View::createPageTabs(const std::vector<Page>& pages) {
    auto* tabs = new QTabWidget;
    tabs->setObjectName(toQString(getViewKey(id_) + " page"));
    for (const Page& page : pages) {
        tabs->addTab(page.widget, page.title);
        if (QLayout* pageLayout = page.widget->layout()) {
            pageLayout->setContentsMargins(0, 8, 0, 0);
        }
    }
    addBinding([=](const ParameterValues& settings) {
        const auto page = std::ranges::find(pages, settings.get(&PageSettings::pageKey), &Page::key);
        const QSignalBlocker blocker(tabs);
        tabs->setCurrentIndex(page == pages.end() ? 0 : static_cast<int>(page - pages.begin()));
    });
    connect(tabs, &QTabWidget::currentChanged, this, [=, this](int index) {
        if (index >= 0) {
            editSettingsWithoutUndo({{&PageSettings::pageKey, pages[index].key}});
        }
    });
    return tabs;
}

FigureView* View::createFigureView(const QString& name) {
    auto* figureView = new FigureView(context_.getThemeService(), context_.getExportService(), name);
    connect(figureView, &FigureView::wordMenuAboutToShow, &getNavigator(), &Navigator::addWordActions);
    return figureView;
}

ResultTableView* View::createTableView(const QString& name) {
    auto* table = new ResultTableView(context_.getThemeService(), context_.getExportService(), name);
    connect(table, &ResultTableView::wordActivated, &getNavigator(), &Navigator::selectWord);
    connect(table, &ResultTableView::wordMenuAboutToShow, &getNavigator(), &Navigator::addWordActions);
    return table;
}

QWidget* View::createExportButton(ResultTableView* table) {
    return createToolButton("Export…", "Export the table", [table] { table->exportTable(); });
}

} // namespace loewner
