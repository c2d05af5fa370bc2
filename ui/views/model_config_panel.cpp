#include "core/formats/input_format.h"
#include "core/report/model_report.h"
#include "core/semantics/composition_options.h"
#include "ui/views/view.h"
#include "ui/views/views.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QScrollArea>
#include <QSpinBox>

#include <utility>

namespace loewner {
namespace {

/// Edits the options of the model configuration, and displays the provenance of the loaded model.
class ModelConfigPanel : public View {
public:
    explicit ModelConfigPanel(WindowContext& context) : View(context, ViewId::ModelConfigPanel) {
        setObjectName("Model configuration");
        auto* scrollArea = new QScrollArea;
        scrollArea->setWidget(provenanceList_);
        scrollArea->setWidgetResizable(true);
        scrollArea->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        scrollArea->setAccessibleName("Provenance");
        setContentLayouts(
            createColumn(
                {createLabel("Model configuration", LabelStyle::Heading),
                 createRow({createLabel("Scaling"),
                            {createComboBox({&CompositionOptions::scaling, "Scaling of all views"}), 1}}),
                 createInstanceLinksCheckBox(), createFlagCheckBox(&ModelConfig::usesCountWeights),
                 createFlagCheckBox(&ModelConfig::usesUnitVectors), createRandomVectorsCheckBox(),
                 createSeedRow(), createMinCountRow(), createExtendCheckBox(), createLanguageRow(),
                 createCorpusPairsCheckBox()}),
            createColumn({scrollArea}));
        layout()->setContentsMargins(10, 10, 6, 10);
    }

private:
    static constexpr int defaultSeed = 1;

    JobFunction createJob(const ViewInput& input) override {
        return [this, input](const JobContext& job) {
            job.postToGuiThread(
                [this, entries = getProvenanceEntries(*input.model)] { showProvenance(entries); });
        };
    }

    void showProvenance(const std::vector<ProvenanceEntry>& entries) {
        qDeleteAll(provenanceList_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
        delete provenanceList_->layout();
        QBoxLayout* column = createColumn({});
        column->setSpacing(2);
        for (const ProvenanceEntry& entry : entries) {
            column->addSpacing(8);
            column->addWidget(createLabel(toQString(entry.name), LabelStyle::Heading));
            column->addWidget(createParagraph(toQString(entry.value)));
        }
        column->addStretch();
        provenanceList_->setLayout(column);
    }

    template <typename Value>
    void editConfig(const QString& actionName, Value ModelConfig::* member,
                    const std::type_identity_t<Value>& value) {
        getContext().getDocument().editWorkspace(
            actionName, [&](WorkspaceState& workspace) { workspace.modelConfig.*member = value; });
    }

    QCheckBox* createConfigCheckBox(const QString& label, std::string_view tooltip,
                                    const std::function<bool(const ModelConfig&)>& isChecked) {
        auto* checkBox = new QCheckBox(label);
        checkBox->setObjectName(label);
        checkBox->setToolTip(formatTooltip(tooltip));
        addModelConfigBinding([=](const ModelConfig& config) { checkBox->setChecked(isChecked(config)); });
        return checkBox;
    }

    QWidget* createFlagCheckBox(bool ModelConfig::* member) {
        const ParameterDescriptor& descriptor = getDescriptor(member);
        QCheckBox* checkBox = createConfigCheckBox(toQString(descriptor.label), descriptor.help, member);
        connect(checkBox, &QCheckBox::clicked, this,
                [=, this](bool isChecked) { editConfig(checkBox->text(), member, isChecked); });
        return checkBox;
    }

    /// The negation of the flag, whose label and help therefore do not apply.
    QWidget* createInstanceLinksCheckBox() {
        QCheckBox* checkBox = createConfigCheckBox(
            "Instance links", "Follow WordNet's links from a class to named entities, such as city to Paris.",
            [](const ModelConfig& config) { return !config.ignoresInstanceLinks; });
        connect(checkBox, &QCheckBox::clicked, this, [=, this](bool isChecked) {
            editConfig(checkBox->text(), &ModelConfig::ignoresInstanceLinks, !isChecked);
        });
        return checkBox;
    }

    QWidget* createRandomVectorsCheckBox() {
        QCheckBox* checkBox = createConfigCheckBox(
            "Random vectors", "A control condition that shows how much a result depends on the vectors.",
            [](const ModelConfig& config) { return config.randomSeed.has_value(); });
        connect(checkBox, &QCheckBox::clicked, this, [=, this](bool isChecked) {
            editConfig(checkBox->text(), &ModelConfig::randomSeed,
                       isChecked ? std::optional(defaultSeed) : std::nullopt);
        });
        return checkBox;
    }

    static QSpinBox* createSpinBox(const QString& name, int minimum) {
        auto* spinBox = new QSpinBox;
        spinBox->setAccessibleName(name);
        spinBox->setObjectName(name);
        spinBox->setRange(minimum, 999'999);
        spinBox->setKeyboardTracking(false);
        return spinBox;
    }

    QWidget* createOptionalRow(const QString& label, QWidget* field) {
        QWidget* row = createContainer(createRow({createLabel(label), {field, 1}}));
        // Without a parent, it would open as a window when its binding first shows it.
        row->setParent(this);
        return row;
    }

    QWidget* createSeedRow() {
        QSpinBox* spinBox = createSpinBox("Seed", 0);
        QWidget* row = createOptionalRow("Seed", spinBox);
        connect(spinBox, &QSpinBox::valueChanged, this,
                [this](int seed) { editConfig("Change the seed", &ModelConfig::randomSeed, seed); });
        addModelConfigBinding([=](const ModelConfig& config) {
            const QSignalBlocker blocker(spinBox);
            spinBox->setValue(config.randomSeed.value_or(defaultSeed));
            row->setVisible(config.randomSeed.has_value());
        });
        return row;
    }

    QWidget* createMinCountRow() {
        QSpinBox* spinBox = createSpinBox("Minimum count", 1);
        QWidget* row = createOptionalRow("Min. count", spinBox);
        connect(spinBox, &QSpinBox::valueChanged, this, [this](int minCount) {
            editConfig("Change the minimum count", &ModelConfig::minCount, minCount);
        });
        addModelConfigBinding([=](const ModelConfig& config) {
            const QSignalBlocker blocker(spinBox);
            spinBox->setValue(config.minCount);
            row->setVisible(config.inputPaths.hasPath(getArgumentsFormat()));
        });
        return row;
    }

    /// For an option that may fail to load. The document, and with it the control, changes only on success.
    void switchConfig(const QString& actionName, const std::function<void(ModelConfig&)>& mutation) {
        ModelConfig config = getContext().getDocument().getWorkspace().modelConfig;
        mutation(config);
        getContext().getModelLoader().switchModelConfig(actionName, config);
    }

    /// Shown while `format` is loaded.
    QWidget* createSourceCheckBox(bool ModelConfig::* member, const InputFormat& format,
                                  const std::function<void(ModelConfig&, bool isChecked)>& mutation) {
        const ParameterDescriptor& descriptor = getDescriptor(member);
        QCheckBox* checkBox = createConfigCheckBox(toQString(descriptor.label), descriptor.help, member);
        checkBox->setParent(this);
        addModelConfigBinding([checkBox, &format](const ModelConfig& config) {
            checkBox->setVisible(!config.inlineModel && config.inputPaths.hasPath(format));
        });
        connect(checkBox, &QCheckBox::clicked, this, [=, this](bool isChecked) {
            checkBox->setChecked(!isChecked);
            switchConfig(checkBox->text(), [&](ModelConfig& config) { mutation(config, isChecked); });
        });
        return checkBox;
    }

    QWidget* createExtendCheckBox() {
        return createSourceCheckBox(
            &ModelConfig::extendsDictionary, getTaxonomyFormat(),
            [](ModelConfig& config, bool isChecked) { config.extendsDictionary = isChecked; });
    }

    QWidget* createCorpusPairsCheckBox() {
        return createSourceCheckBox(&ModelConfig::usesCorpusPairs, getCorpusFormat(),
                                    [](ModelConfig& config, bool isChecked) {
                                        config = setInputFile(config, getTaxonomyFormat(), "");
                                        config.usesCorpusPairs = isChecked;
                                    });
    }

    QWidget* createLanguageRow() {
        const ParameterDescriptor& descriptor = getDescriptor(&ModelConfig::language);
        const QString label = toQString(descriptor.label);
        auto* field = new QLineEdit;
        field->setObjectName(label);
        field->setAccessibleName(label);
        field->setPlaceholderText("automatic");
        field->setToolTip(formatTooltip(descriptor.help));
        QWidget* row = createOptionalRow(label, field);
        addModelConfigBinding([=](const ModelConfig& config) {
            field->setText(toQString(config.language));
            row->setVisible(!config.inlineModel && config.inputPaths.hasPath(getTaxonomyFormat()));
        });
        connect(field, &QLineEdit::returnPressed, this, [=, this] {
            switchConfig("Change the language", [&](ModelConfig& config) {
                const std::string language = field->text().trimmed().toStdString();
                field->setText(toQString(std::exchange(config.language, language)));
            });
        });
        return row;
    }

    QWidget* provenanceList_ = createContainer(createColumn({}));
};

} // namespace

QWidget* createModelConfigPanel(WindowContext& context) {
    return new ModelConfigPanel(context);
}

} // namespace loewner
