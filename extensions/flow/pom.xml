<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.fermata</groupId>
    <artifactId>fermata-extensions</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>fermata-flow</artifactId>
  <description>Asynchronous streams that are written and read as loops.</description>

  <dependencies>
    <dependency>
      <groupId>org.reactivestreams</groupId>
      <artifactId>reactive-streams-tck-flow</artifactId>
      <version>1.0.4</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.testng</groupId>
      <artifactId>testng</artifactId>
      <version>7.12.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <!-- The TCK brings SLF4J, whose MDC the runtime then carries. Flows are tested with and without that. -->
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <classpathDependencyExcludes>org.slf4j:slf4j-api</classpathDependencyExcludes>
              <excludedGroups>tck,${excluded.tags}</excludedGroups>
            </configuration>
          </execution>
          <execution>
            <id>carrying</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <excludes>
                <exclude>**/DepthTest*,**/GoldenTest*,**/MemoryTest*,**/MistakesTest*,**/*$*</exclude>
              </excludes>
              <reportNameSuffix>carrying</reportNameSuffix>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
