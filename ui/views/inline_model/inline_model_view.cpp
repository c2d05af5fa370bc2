#include "core/base/error.h"
#include "core/base/text.h"
#include "ui/figures/plane_figures.h"
#include "ui/figures/spectrum_figures.h"
#include "ui/views/inline_model/inline_model_table.h"
#include "ui/views/view_factories.h"

#include <QAbstractButton>

#include <algorithm>
#include <cmath>

namespace loewner {
namespace {

/// Edits the inline model in a table, or by dragging its vectors.
class InlineModelView : public View {
public:
    explicit InlineModelView(WindowContext& context)
        : View(context, ViewId::InlineModel,
               {.settings = {&WordSettings::word, &PlaneOptions::axes}, .usesPinnedWords = true}) {
        QWidget* introduction = createContainer(createRow(
            {{createParagraph(
                  "An inline model is a small space that you edit here and that the project stores. "
                  "Every view uses it."),
              1},
             createButton("Start from the pet example",
                          [this] { getContext().getModelLoader().switchToPetExample(); })}));
        QWidget* editor = createContainer(createColumn({table_, createEditorToolRow()}));
        setContentLayouts(createColumn({introduction, editor}),
                          createRow({{vectorsView_, 3}, {spectrumView_, 2}}));
        addModelConfigBinding([=, this](const ModelConfig& config) {
            introduction->setVisible(!config.inlineModel);
            editor->setVisible(config.inlineModel.has_value());
            if (config.inlineModel) {
                table_->setInlineModel(*config.inlineModel);
            }
        });
        connect(table_, &QTableWidget::cellChanged, this, [this](int row, int column) {
            editInlineModel("Edit the inline model",
                            [&](InlineModel& inlineModel) { table_->applyCell(row, column, inlineModel); });
        });
        connect(vectorsView_, &FigureView::elementDragged, this,
                [this](const ElementId& id, QPointF position) { moveVector(id.name, position); });
    }

private:
    using InlineModelMutation = std::function<void(InlineModel&)>;

    QLayout* createEditorToolRow() {
        const auto createEditButton = [this](const QString& text, const QString& tooltip,
                                             const InlineModelMutation& mutation) {
            return createToolButton(text, tooltip, [=, this] { editInlineModel(text, mutation); });
        };
        return createRow({
            createEditButton("Add word", "Add a word", &InlineModel::addWord),
            createEditButton(
                "Remove word", "Remove the selected row",
                [this](InlineModel& inlineModel) { inlineModel.removeWord(table_->getCurrentWordIndex()); }),
            createEditButton("Add dimension", "Add a dimension", &InlineModel::addDimension),
            createEditButton("Remove dimension", "Remove the selected column",
                             [this](InlineModel& inlineModel) {
                                 inlineModel.removeDimension(table_->getCurrentDimensionIndex());
                             }),
            {},
            createWordField(&WordSettings::word),
            createTextField({&PlaneOptions::axes, "Plane: two dimensions"}),
        });
    }

    JobFunction createJob(const ViewInput& input) override {
        return [this, input](const JobContext& job) {
            const Model& model = *input.model;
            if (!model.getConfig().inlineModel) {
                throw Error("An inline model replaces the loaded data. Undo restores it.");
            }
            const std::string word = input.getWord();
            Figure vectorsFigure =
                buildVectorsFigure(model, parseTerm(model, word), input.createFigureSpec("vectors", {word}));
            Figure spectrumFigure =
                buildPhraseSpectrumFigure(model, input.createFigureSpec("spectrum", {word}), job);
            job.postToGuiThread([this, vectorsFigure = std::move(vectorsFigure),
                                 spectrumFigure = std::move(spectrumFigure)] mutable {
                vectorsView_->setFigure(std::move(vectorsFigure));
                spectrumView_->setFigure(std::move(spectrumFigure));
            });
        };
    }

    /// Sets the two components in the displayed plane, rounded to one decimal place.
    void moveVector(const std::string& lemma, QPointF position) {
        const auto setComponents = [&](InlineModel& inlineModel) {
            const auto [xDimension, yDimension] =
                getPlaneDimensions(getSettings().parse<PlaneOptions>(), inlineModel.dimensionNames);
            const auto entry =
                std::ranges::find_if(inlineModel.entries, [&](const InlineModel::Entry& candidate) {
                    return normalizeLemma(candidate.word) == lemma;
                });
            if (entry != inlineModel.entries.end()) {
                entry->values[xDimension] = std::round(10 * position.x()) / 10;
                entry->values[yDimension] = std::round(10 * position.y()) / 10;
            }
        };
        editInlineModel("Move " + toQString(lemma), setComponents, UndoMerging::Enabled);
    }

    /// If the result is invalid, reports the error and reverts the table.
    void editInlineModel(const QString& actionName, const InlineModelMutation& mutation,
                         UndoMerging merging = UndoMerging::Disabled) {
        Document& document = getContext().getDocument();
        const auto mutateWorkspace = [&](WorkspaceState& workspace) {
            if (std::optional<InlineModel>& inlineModel = workspace.modelConfig.inlineModel) {
                mutation(*inlineModel);
                inlineModel->validate();
            }
        };
        if (!runAndReportErrors([&] { document.editWorkspace(actionName, mutateWorkspace, merging); })) {
            table_->resetCells();
        }
    }

    InlineModelTable* table_ = new InlineModelTable(getContext().getThemeService());
    FigureView* vectorsView_ = createFigureView("Vectors");
    FigureView* spectrumView_ = createFigureView("Spectrum");
};

} // namespace

View* createInlineModelView(WindowContext& context) {
    return new InlineModelView(context);
}

} // namespace loewner
