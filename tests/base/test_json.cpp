#include "core/base/json.h"
#include "tests/support/test_support.h"

using namespace loewner;

class TestJson : public QObject {
    Q_OBJECT

    const json::Reader root_ = json::parseDocument(R"({
        "steps": [{"title": "one"}, {"title": 2}],
        "values": [1, 0.5],
        "options": {"top": "3", "above": "true", "nested": {}},
        "isDone": true,
        "note": null
    })");

private slots:
    void readsTypedValues() {
        QCOMPARE(root_["steps"].getElements().at(0)["title"].getString(), "one");
        QCOMPARE(root_["values"].getNumbers(), (std::vector{1.0, 0.5}));
        QVERIFY(root_["isDone"].getBool());
        QVERIFY(root_["note"].isPresent());
        QVERIFY(!root_["absent"].isPresent());
    }

    void typeErrorNamesKeyPath() {
        const auto readTitle = [](const json::Reader& step) { return step["title"].getString(); };
        QCOMPARE(captureErrorMessage([&] { root_["steps"].readElements(readTitle); }),
                 "Key \"steps[1].title\": expected a string, found a number.");
        QCOMPARE(captureErrorMessage([&] { root_["options"]["absent"].getElements(); }),
                 "Key \"options.absent\": expected an array, found no value.");
        QCOMPARE(captureErrorMessage([&] { root_["note"]["text"]; }),
                 "Key \"note\": expected an object, found null.");
        QCOMPARE(captureErrorMessage([] { json::parseDocument("[]")["key"]; }),
                 "Top-level JSON value: expected an object, found an array.");
    }

    void syntaxErrorNamesLine() {
        VERIFY_HAS(captureErrorMessage([] { json::parseDocument("{\n\"a\": 1,\n\"b\" 2}"); }), "line 3");
    }

    void parameterValuesRoundTrip() {
        VERIFY_HAS(captureErrorMessage([&] { json::getParameterValues(root_["options"]); }),
                   "options.nested");
        const ParameterValues values = json::getParameterValues(root_["options"].omitMember("nested"));
        QCOMPARE(values.getEntries(), (ParameterValues::Entries{{"above", "true"}, {"top", "3"}}));
        QCOMPARE(json::getParameterValues(json::Reader(json::toJson(values))), values);
    }
};

QTEST_GUILESS_MAIN(TestJson)
#include "test_json.moc"
