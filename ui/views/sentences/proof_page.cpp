#include "core/report/members_report.h"
#include "ui/figures/proof_figure.h"
#include "ui/services/shared_comparison.h"
#include "ui/views/sentences/sentence_job.h"
#include "ui/views/view_factories.h"

namespace loewner {
namespace {

/// The proof, and the members of both phrases at each step of their composition.
class ProofPage : public View {
public:
    explicit ProofPage(WindowContext& context)
        : View(context, ViewId::Sentences, {.settings = getComparisonSettings(), .usesPinnedWords = true}) {
        setContentLayouts(createRow({}), createRow({{proofView_, 6}, {membersTable_, 5}}));
        const auto openReplacement = [this](const ElementId& id) {
            if (id.kind == ElementKind::Link) {
                getNavigator().showComparison(id.name, id.parentName);
            }
        };
        connect(proofView_, &FigureView::elementClicked, this, openReplacement);
        connect(proofView_, &FigureView::elementActivated, this, openReplacement);
    }

private:
    static constexpr int memberCount = 5;

    JobFunction createJob(const ViewInput& input) override {
        return skipUnlessParsed(input, [this, input](const JobContext& job) {
            const Model& model = *input.model;
            const ComparisonAnswer& answer = input.comparison->getAnswer(job);
            const auto texts = input.settings.parse<PhraseSettings>();
            Figure figure =
                buildProofFigure(answer.inference ? *answer.inference
                                                  : decideInference(model, answer.phrases[Forward],
                                                                    answer.phrases[Backward], job),
                                 input.createFigureSpec("proof", {texts.premise, texts.conclusion}));
            job.postToGuiThread(
                [this, figure = std::move(figure)] mutable { proofView_->setFigure(std::move(figure)); });
            const PhraseComparison& comparison = input.comparison->getPhraseComparison(job);
            const MemberOptions options{.maxMemberCount = memberCount,
                                        .composition = comparison.getComposition()};
            std::array<std::vector<MemberList>, 2> steps;
            for (const Direction side : bothDirections) {
                steps[side] = findMembersAtEachStep(model, comparison.getPremise(side), options, job);
            }
            job.postToGuiThread([this, table = buildStepMembersTable(answer.phrases, steps)] mutable {
                membersTable_->setTableData({std::move(table)});
            });
        });
    }

    FigureView* proofView_ = createFigureView("Proof");
    ResultTableView* membersTable_ = createTableView("Members");
};

} // namespace

View* createProofPage(WindowContext& context) {
    return new ProofPage(context);
}

} // namespace loewner
