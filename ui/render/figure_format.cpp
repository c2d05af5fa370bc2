#include "ui/render/figure_format.h"

#include "core/base/output_file.h"
#include "core/base/text.h"
#include "core/formats/table_format.h"
#include "core/formats/text_safety.h"
#include "ui/render/latex.h"
#include "ui/render/qt_text.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <format>

namespace loewner {
namespace {

std::string renderFigurePdf(std::span<const Figure> figures, const PageOptions& page) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setPageSize(
        QPageSize(computePageSizeMm(figures, page), QPageSize::Millimeter, "", QPageSize::ExactMatch));
    writer.setPageMargins({});
    writer.setTitle(toQString(figures.front().title));
    writer.setCreator("Loewner " LOEWNER_VERSION ". " + toQString(page.description));
    paintPage(writer, writer.resolution() / mmPerInch, figures, page);
    return buffer.data().toStdString();
}

std::string renderFigureSvg(std::span<const Figure> figures, const PageOptions& page) {
    constexpr int cssPixelsPerInch = 96;
    const QSizeF sizeMm = computePageSizeMm(figures, page);
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(cssPixelsPerInch);
    generator.setViewBox(QRectF(QPointF(), sizeMm * cssPixelsPerInch / mmPerInch));
    paintPage(generator, cssPixelsPerInch / mmPerInch, figures, page);

    // QSvgGenerator rounds the size to pixels, names no fallback font, and escapes the title and the
    // description only in some versions.
    QString svg = QString::fromUtf8(buffer.data());
    svg.replace("<svg ", toQString(std::format(R"(<svg width="{:.6g}mm" height="{:.6g}mm" )", sizeMm.width(),
                                               sizeMm.height())));
    svg.replace(R"(font-family="Inter")", R"(font-family="Inter, 'DejaVu Sans', sans-serif")");
    const qsizetype metadataOffset = svg.indexOf("<title>");
    svg.replace(metadataOffset, svg.indexOf("</desc>") - metadataOffset,
                "<title>" + toQString(figures.front().title).toHtmlEscaped() + "</title>\n<desc>" +
                    toQString(page.description).toHtmlEscaped());
    return replaceControlCharacters(svg.toStdString(), true);
}

std::string renderFigurePng(std::span<const Figure> figures, const PageOptions& page) {
    QBuffer buffer;
    renderImage(figures, page).save(&buffer, "PNG");
    return buffer.data().toStdString();
}

/// An empty line separates the tables of several figures.
std::string renderFigureCsv(std::span<const Figure> figures, const PageOptions&) {
    std::vector<std::string> tables;
    for (const Figure& figure : figures) {
        tables.push_back(formatTableAsCsv(*figure.data));
    }
    return joinStrings(tables, "\n");
}

} // namespace

const Registry<FigureFormat>& FigureFormat::getRegistry() {
    static const Registry<FigureFormat> registry("figure format",
                                                 {{"pdf", "PDF", renderFigurePdf},
                                                  {"svg", "SVG", renderFigureSvg},
                                                  {"png", "PNG", renderFigurePng},
                                                  {"tex", "pgfplots or TikZ", renderLatex},
                                                  {"csv", "Plotted values", renderFigureCsv, false}});
    return registry;
}

const FigureFormat& getFigureFormat(const std::string& path) {
    return *getFormatBySuffix(FigureFormat::getRegistry(), path, "a figure");
}

std::string formatFigureSuffixes() {
    std::vector<std::string> suffixes = FigureFormat::getRegistry().getNames();
    for (std::string& suffix : suffixes) {
        suffix.insert(0, ".");
    }
    return formatList(suffixes, "or");
}

std::string renderFile(std::span<const Figure> figures, const PageOptions& page, const std::string& path) {
    return getFigureFormat(path).render(figures, page);
}

} // namespace loewner
