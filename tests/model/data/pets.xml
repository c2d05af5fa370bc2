<?xml version="1.0" encoding="UTF-8"?>
<LexicalResource><Lexicon id="x" language="en">
<LexicalEntry id="e1"><Lemma writtenForm="hound" partOfSpeech="n"/><Sense id="a" synset="s2"/></LexicalEntry>
<LexicalEntry id="e2"><Lemma writtenForm="dog" partOfSpeech="n"/>
 <Sense id="b" synset="s2"><Count>7</Count></Sense></LexicalEntry>
<LexicalEntry id="e3"><Lemma writtenForm="pet" partOfSpeech="n"/><Sense id="c" synset="s1"/></LexicalEntry>
<LexicalEntry id="e4"><Lemma writtenForm="pug" partOfSpeech="n"/><Sense id="d" synset="s3"/></LexicalEntry>
<Synset id="s1"><Definition>kept &amp; fed</Definition><SynsetRelation relType="hyponym" target="s2"/></Synset>
<Synset id="s2" members="e2 e1"><SynsetRelation relType="hypernym" target="s1"/></Synset>
<!-- A synset without a lemma. -->
<Synset id="s9"><SynsetRelation relType="hypernym" target="s2"/></Synset>
<Synset id="s3"><SynsetRelation relType="hypernym" target="s9"/></Synset>
</Lexicon></LexicalResource>
