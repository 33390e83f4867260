<mesh>
  <submeshes>
    <submesh material="BaseWhite" usesharedvertices="false">
      <faces count="2"><face v1="0" v2="1" v3="2"/><face v1="0" v2="2" v3="3"/></faces>
      <geometry vertexcount="4">
        <vertexbuffer positions="true">
          <vertex><position x="0" y="0" z="0"/></vertex>
          <vertex><position x="0.5" y="0" z="0"/></vertex>
          <vertex><position x="0" y="0.5" z="0"/></vertex>
          <vertex><position x="0" y="0" z="0.5"/></vertex>
        </vertexbuffer>
      </geometry>
    </submesh>
  </submeshes>
  <skeletonlink name="Arm.skeleton"/>
</mesh>
