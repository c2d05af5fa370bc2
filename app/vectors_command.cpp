#include "app/command.h"
#include "app/terminal.h"
#include "core/formats/vector_file.h"
#include "core/lexicon/unit_embeddings.h"

namespace loewner {
namespace {

void runVectorsCommand(Invocation& invocation) {
    const std::string path = invocation.getOutputPath();
    const ModelPtr model = invocation.loadModel();
    const TaskContext context = createTerminalContext();
    const Embeddings& embeddings = model->getEmbeddings();
    writeEmbeddings(model->getConfig().usesUnitVectors ? createUnitEmbeddings(embeddings, context)
                                                       : embeddings,
                    path, context);
}

} // namespace

Command createVectorsCommand() {
    return {.name = "vectors",
            .summary = "Write the model's vectors",
            .outputHelp = "A file of GloVe text",
            .run = runVectorsCommand};
}

} // namespace loewner
