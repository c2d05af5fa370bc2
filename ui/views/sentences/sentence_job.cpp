#include "ui/views/sentences/sentence_job.h"

#include "ui/services/shared_comparison.h"

namespace loewner {

JobFunction skipUnlessParsed(const ViewInput& input, JobFunction function) {
    return [comparison = input.comparison, function = std::move(function)](const JobContext& job) {
        try {
            comparison->getAnswer(job);
        } catch (const Error&) {
            // A view hides its content if its job posts nothing.
            job.postToGuiThread([] {});
            return;
        }
        function(job);
    };
}

} // namespace loewner
