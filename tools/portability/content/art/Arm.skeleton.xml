<skeleton>
  <bones>
    <bone id="0" name="b0"><position x="0" y="0.2" z="0"/><rotation angle="-0.3144"><axis x="0.0885" y="-0.2601" z="0.2078"/></rotation></bone>
    <bone id="1" name="b1"><position x="0" y="0.2" z="0"/><rotation angle="0.1509"><axis x="-0.8689" y="-0.9737" z="0.6749"/></rotation></bone>
    <bone id="2" name="b2"><position x="0" y="0.2" z="0"/><rotation angle="-0.2888"><axis x="-0.5313" y="0.9913" z="-0.0595"/></rotation></bone>
    <bone id="3" name="b3"><position x="0" y="0.2" z="0"/><rotation angle="0.4038"><axis x="-0.0473" y="0.2781" z="-0.6988"/></rotation></bone>
    <bone id="4" name="b4"><position x="0" y="0.2" z="0"/><rotation angle="0.1618"><axis x="0.7361" y="0.0464" z="0.4825"/></rotation></bone>
    <bone id="5" name="b5"><position x="0" y="0.2" z="0"/><rotation angle="0.2057"><axis x="-0.8719" y="0.5165" z="0.1822"/></rotation></bone>
    <bone id="6" name="b6"><position x="0" y="0.2" z="0"/><rotation angle="-0.2385"><axis x="-0.938" y="0.7311" z="-0.0545"/></rotation></bone>
    <bone id="7" name="b7"><position x="0" y="0.2" z="0"/><rotation angle="0.2626"><axis x="0.7576" y="0.4283" z="0.8422"/></rotation></bone>
  </bones>
  <bonehierarchy>
    <boneparent bone="b1" parent="b0"/>
    <boneparent bone="b2" parent="b1"/>
    <boneparent bone="b3" parent="b2"/>
    <boneparent bone="b4" parent="b3"/>
    <boneparent bone="b5" parent="b4"/>
    <boneparent bone="b6" parent="b5"/>
    <boneparent bone="b7" parent="b6"/>
  </bonehierarchy>
</skeleton>
